//! The table of encodings.
//!
//! A prior says what is likely before any byte is seen: which encodings pages use, and for which
//! languages. Its costs are in nats. They are rounded estimates for legacy pages with no usable
//! label, and matter only while the evidence is a word or two.

use encoding_rs as rs;

use super::row::Tier::{Common, Head, Labelled, Rare};
use super::row::{Dialect, Family, Homes, MultiByte, Row};
use super::tables;
use crate::model::Language::*;

const WESTERN: &Homes = &[
    (1.7, &[En, De, Fr, Es, Pt]),
    (2.8, &[It, Nl, Sv, Da, Nb, Fi]),
    (4.0, &[Ca, Et, Is]),
    (5.5, &[Nn, Gl, Eu, Ga, Af, Sq, Hu]),
    (6.0, &[OtherLatin]),
    (7.0, &[Fo, Gd, Br, Cy, Kl]),
];
const CENTRAL: &Homes =
    &[(1.2, &[Pl, Cs, Hu]), (2.4, &[Sk, Hr, Sl, Ro]), (4.5, &[De]), (6.0, &[Sq, Hsb])];
const BALTIC: &Homes = &[(0.8, &[Lt]), (1.3, &[Lv, Et]), (6.0, &[Fi, Pl, De, Sv])];
const CYRILLIC: &Homes =
    &[(0.3, &[Ru]), (2.2, &[Uk, Bg]), (4.0, &[Be, Mk, Sr]), (6.0, &[Kk, Mn, OtherCyrillic])];
const UKRAINIAN: &Homes = &[(0.3, &[Uk]), (2.0, &[Ru]), (3.0, &[Be])];
const VISUAL_HEBREW: &Homes = &[(0.3, &[HeVisual]), (1.3, &[He])];
const ARABIC: &Homes = &[(0.0, &[Ar])];
const DANISH: &Homes = &[(0.7, &[Da, Nb]), (3.0, &[Nn, Sv])];
const ENGLISH: &Homes = &[(0.0, &[En])];
const FRENCH: &Homes = &[(0.0, &[Fr])];
const GERMAN: &Homes = &[(0.0, &[De])];
const ICELANDIC: &Homes = &[(0.0, &[Is]), (3.0, &[Fo])];
const ITALIAN: &Homes = &[(0.0, &[It])];
const SPANISH: &Homes = &[(0.0, &[Es]), (3.0, &[Ca, Gl])];
const SWEDISH: &Homes = &[(0.7, &[Sv, Fi])];
const GREEK: &Homes = &[(0.0, &[El])];
const JAPANESE: &Homes = &[(0.0, &[Ja])];
const KOREAN: &Homes = &[(0.0, &[Ko])];
const TURKISH: &Homes = &[(0.0, &[Tr])];
const VIETNAMESE: &Homes = &[(0.0, &[Vi])];

const fn standard_single_byte(name: &'static str, encoding: &'static rs::Encoding) -> Row {
    single_byte(name, "").standard(encoding)
}

const fn single_byte(name: &'static str, chars: &'static str) -> Row {
    Row::new(name, Family::SingleByte(chars))
}

const fn multi_byte(name: &'static str, kind: MultiByte) -> Row {
    Row::new(name, Family::MultiByte(kind))
}

/// Of two encodings that are equally likely, the earlier is chosen.
pub(super) static TABLE: &[Row] = &[
    Row::new("UTF-8", Family::Utf8)
        .standard(&rs::UTF_8_INIT)
        .labels(
            "cp65001 iso-10646/utf8 iso-ir-193 unicode-1-1-utf-8 unicode20utf8 utf-8-bom \
             utf-8-sig utf-8n utf8mb4 x-unicode20utf8",
        )
        .python("utf_8")
        .prior_for_any_language(Common, 0.0),
    standard_single_byte("windows-1252", &rs::WINDOWS_1252_INIT)
        .labels(
            "ansi_x3.4 ansi_x3.4-1968 ansi_x3.4-1986 ascii cp1252 cp367 cp819 csisolatin1 ibm819 \
             iso-8859-1 iso-ir-100 iso-ir-6 iso646-us iso_646.irv:1991 iso_8859-1:1987 l1 latin1 \
             ms-ansi us us-ascii x-cp1252",
        )
        .python("cp1252")
        .prior(Common, 0.0, WESTERN)
        .often_assumed(),
    standard_single_byte("windows-1251", &rs::WINDOWS_1251_INIT)
        .labels("cp1251 ms-cyrl x-cp1251")
        .python("cp1251")
        .prior(Common, 1.5, CYRILLIC)
        .often_assumed(),
    multi_byte("Shift_JIS", MultiByte::ShiftJis)
        .standard(&rs::SHIFT_JIS_INIT)
        .labels("cp932 cp943 csshiftjis ms932 ms_kanji sjis sjis-open sjis-win windows-31j x-sjis")
        .python("cp932")
        .prior(Common, 1.5, JAPANESE)
        .often_assumed(),
    multi_byte("GBK", MultiByte::Gb18030)
        .standard(&rs::GBK_INIT)
        .labels(
            "chinese cn-gb cp936 csgb2312 csiso58gb231280 euc-cn gb13000 gb2312 gb_2312-80 \
             iso-ir-58 x-gbk",
        )
        .python("gb18030")
        .prior(Common, 1.5, &[(0.0, &[ZhHans]), (4.0, &[ZhHant]), (7.0, &[Ja])])
        .often_assumed(),
    multi_byte("EUC-KR", MultiByte::EucKr)
        .standard(&rs::EUC_KR_INIT)
        .labels(
            "cp949 cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 \
             ksc5601 uhc windows-949 x-windows-949",
        )
        .python("cp949")
        .prior(Common, 2.0, KOREAN)
        .often_assumed(),
    multi_byte("EUC-JP", MultiByte::EucJp)
        .standard(&rs::EUC_JP_INIT)
        .labels(
            "cp51932 cseucpkdfmtjapanese eucjp-nkf extended_unix_code_packed_format_for_japanese \
             ujis x-euc-jp",
        )
        .python("euc_jis_2004")
        .prior(Common, 2.0, JAPANESE)
        .often_assumed(),
    multi_byte("Big5", MultiByte::Big5)
        .standard(&rs::BIG5_INIT)
        .labels("big5-hkscs bigfive cn-big5 cp950 csbig5 x-x-big5")
        .python("big5hkscs")
        .prior(Common, 2.0, &[(0.0, &[ZhHant])])
        .often_assumed(),
    standard_single_byte("ISO-8859-2", &rs::ISO_8859_2_INIT)
        .labels("cp912 csisolatin2 iso-ir-101 iso_8859-2:1987 l2 latin2")
        .python("iso8859_2")
        .prior(Common, 2.0, CENTRAL)
        .often_assumed(),
    standard_single_byte("windows-1250", &rs::WINDOWS_1250_INIT)
        .labels("cp1250 ms-ee x-cp1250")
        .python("cp1250")
        .prior(Common, 2.0, CENTRAL)
        .often_assumed(),
    standard_single_byte("windows-1254", &rs::WINDOWS_1254_INIT)
        .labels(
            "cp1254 cp920 csisolatin5 ecma-128 iso-8859-9 iso-ir-148 iso_8859-9:1989 l5 latin5 \
             ms-turk ts-5881 x-cp1254",
        )
        .python("cp1254")
        .prior(Common, 2.75, &[(0.0, &[Tr]), (4.0, &[Ku])])
        .often_assumed(),
    standard_single_byte("windows-1256", &rs::WINDOWS_1256_INIT)
        .labels("cp1256 ms-arab x-cp1256")
        .python("cp1256")
        .prior(Common, 3.0, &[(0.2, &[Ar]), (2.0, &[Fa]), (4.0, &[Ur, Fr])])
        .often_assumed(),
    standard_single_byte("windows-874", &rs::WINDOWS_874_INIT)
        .labels("cp874 dos-874 iso-8859-11 iso-ir-166 tis-620 tis620-0 tis620.2529-1 tis620.2533-0")
        .python("cp874")
        .prior(Common, 3.0, &[(0.0, &[Th])])
        .often_assumed(),
    standard_single_byte("windows-1255", &rs::WINDOWS_1255_INIT)
        .labels("cp1255 ms-hebr x-cp1255")
        .python("cp1255")
        .prior(Common, 3.0, &[(0.0, &[He]), (3.0, &[HeVisual]), (4.5, &[Yi])])
        .often_assumed(),
    Row::new("ISO-2022-JP", Family::Iso2022(Dialect::Jp))
        .standard(&rs::ISO_2022_JP_INIT)
        .labels("cp50220 cp50221 csiso2022jp iso-2022-jp-1 iso-2022-jp-ext jis")
        .python("iso2022_jp_ext")
        .prior(Common, 3.0, JAPANESE),
    standard_single_byte("KOI8-R", &rs::KOI8_R_INIT)
        .labels("cskoi8r koi koi8")
        .python("koi8_r")
        .prior(Common, 3.0, &[(0.0, &[Ru]), (4.0, &[Bg])])
        .often_assumed(),
    standard_single_byte("windows-1253", &rs::WINDOWS_1253_INIT)
        .labels("cp1253 ms-greek x-cp1253")
        .python("cp1253")
        .prior(Common, 3.5, GREEK)
        .often_assumed(),
    standard_single_byte("ISO-8859-7", &rs::ISO_8859_7_INIT)
        .labels(
            "cp813 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 iso_8859-7:1987 \
             iso_8859-7:2003 sun_eu_greek",
        )
        .python("iso8859_7")
        .prior(Common, 3.5, GREEK),
    standard_single_byte("windows-1257", &rs::WINDOWS_1257_INIT)
        .labels("cp1257 winbaltrim x-cp1257")
        .python("cp1257")
        .prior(Common, 3.5, BALTIC)
        .often_assumed(),
    standard_single_byte("ISO-8859-15", &rs::ISO_8859_15_INIT)
        .labels("csisolatin9 iso-ir-203 iso_8859-15:1998 l9 latin9")
        .python("iso8859_15")
        .prior(Common, 3.0, WESTERN),
    standard_single_byte("IBM866", &rs::IBM866_INIT)
        .labels("cp866 csibm866")
        .python("cp866")
        .prior(Common, 5.0, CYRILLIC)
        .often_assumed(),
    standard_single_byte("ISO-8859-5", &rs::ISO_8859_5_INIT)
        .labels("cp915 csisolatincyrillic cyrillic iso-ir-144 iso_8859-5:1988")
        .python("iso8859_5")
        .prior(Common, 5.0, CYRILLIC),
    standard_single_byte("ISO-8859-8", &rs::ISO_8859_8_INIT)
        .labels(
            "cp916 csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 iso_8859-8:1988 \
             visual",
        )
        .python("iso8859_8")
        .prior(Common, 4.5, VISUAL_HEBREW),
    standard_single_byte("ISO-8859-13", &rs::ISO_8859_13_INIT)
        .labels("baltic iso-ir-179 l7 latin7")
        .python("iso8859_13")
        .prior(Common, 5.0, BALTIC),
    standard_single_byte("KOI8-U", &rs::KOI8_U_INIT)
        .labels("koi8-ru")
        .python("koi8_u")
        .prior(Common, 5.0, UKRAINIAN),
    standard_single_byte("windows-1258", &rs::WINDOWS_1258_INIT)
        .labels("cp1258 x-cp1258")
        .python("cp1258")
        .prior(Common, 5.5, VIETNAMESE),
    standard_single_byte("macintosh", &rs::MACINTOSH_INIT)
        .labels("csmacintosh mac mac-roman x-mac-roman")
        .python("mac_roman")
        .prior(Common, 6.0, WESTERN)
        .often_assumed(),
    standard_single_byte("x-mac-cyrillic", &rs::X_MAC_CYRILLIC_INIT)
        .labels("cp10007 mac-cyrillic mac-uk mac-ukrainian x-mac-ukrainian")
        .python("mac_cyrillic")
        .prior(Common, 6.5, CYRILLIC),
    standard_single_byte("ISO-8859-6", &rs::ISO_8859_6_INIT)
        .labels(
            "arabic asmo-708 cp1089 csiso88596e csiso88596i csisolatinarabic ecma-114 \
             iso-8859-6-e iso-8859-6-i iso-ir-127 iso_8859-6:1987",
        )
        .python("iso8859_6")
        .prior(Common, 6.5, ARABIC),
    standard_single_byte("ISO-8859-4", &rs::ISO_8859_4_INIT)
        .labels("csisolatin4 iso-ir-110 iso_8859-4:1988 l4 latin4")
        .python("iso8859_4")
        .prior(Common, 6.5, &[(1.2, &[Lt, Lv, Et]), (3.5, &[Kl, Fi]), (6.0, &[Se])]),
    standard_single_byte("ISO-8859-3", &rs::ISO_8859_3_INIT)
        .labels("csisolatin3 iso-ir-109 iso_8859-3:1988 l3 latin3")
        .python("iso8859_3")
        .prior(Common, 7.0, &[(0.5, &[Eo]), (1.3, &[Mt]), (2.5, &[Tr])]),
    standard_single_byte("ISO-8859-16", &rs::ISO_8859_16_INIT)
        .labels("iso-ir-226 iso_8859-16:2001 l10 latin10")
        .python("iso8859_16")
        .prior(Common, 8.0, &[(0.3, &[Ro]), (3.5, &[Pl, Hr, Sl, Hu, Sq, Fr, De, It])]),
    standard_single_byte("ISO-8859-10", &rs::ISO_8859_10_INIT)
        .labels("csisolatin6 iso-ir-157 iso_8859-10:1992 l6 latin6")
        .python("iso8859_10")
        .prior(
            Common,
            8.5,
            &[(1.0, &[Se]), (2.3, &[Kl, Is, Fo, Lt]), (3.5, &[Nb, Da, Sv, Fi, Et, Lv])],
        ),
    standard_single_byte("ISO-8859-14", &rs::ISO_8859_14_INIT)
        .labels("iso-celtic iso-ir-199 iso_8859-14:1998 l8 latin8")
        .python("iso8859_14")
        .prior(Common, 8.5, &[(0.5, &[Cy]), (2.0, &[Ga, Gd, Br])]),
    // It maps bytes to private use, so only a header or `only` can make it win.
    standard_single_byte("x-user-defined", &rs::X_USER_DEFINED_INIT).prior(Common, 30.0, &[]),
    // DOS.
    single_byte("IBM437", tables::IBM437)
        .labels("cp437 cspc8codepage437")
        .python("cp437")
        .prior(Rare, 6.5, WESTERN)
        .often_assumed(),
    single_byte("IBM850", tables::IBM850)
        .labels("cp850 cspc850multilingual")
        .python("cp850")
        .prior(Rare, 6.75, WESTERN)
        .often_assumed(),
    single_byte("IBM852", tables::IBM852)
        .labels("cp852 cspcp852")
        .python("cp852")
        .prior(Rare, 7.0, CENTRAL),
    single_byte("IBM857", tables::IBM857)
        .labels("cp857 csibm857")
        .python("cp857")
        .prior(Rare, 7.0, TURKISH),
    single_byte("CP737", tables::CP737).labels("ibm737").python("cp737").prior(Rare, 7.5, GREEK),
    single_byte("IBM775", tables::IBM775)
        .labels("cp775 cspc775baltic")
        .python("cp775")
        .prior(Rare, 7.5, BALTIC),
    single_byte("IBM855", tables::IBM855)
        .labels("cp855 csibm855")
        .python("cp855")
        .prior(Rare, 7.5, CYRILLIC),
    single_byte("IBM862", tables::IBM862)
        .labels("cp862 cspc862latinhebrew dos-862")
        .python("cp862")
        .prior(Rare, 7.5, VISUAL_HEBREW),
    single_byte("CP720", tables::CP720)
        .labels("dos-720 ibm720")
        .python("cp720")
        .prior(Rare, 7.5, ARABIC),
    single_byte("IBM00858", tables::IBM00858)
        .labels(
            "ccsid00858 cp00858 cp858 csibm00858 csibm858 cspc858multilingual \
             pc-multilingual-850+euro",
        )
        .python("cp858")
        .prior(Rare, 8.0, WESTERN),
    single_byte("IBM860", tables::IBM860).labels("cp860 csibm860").python("cp860").prior(
        Rare,
        8.0,
        &[(0.0, &[Pt]), (4.0, &[Es, Gl])],
    ),
    single_byte("IBM865", tables::IBM865)
        .labels("cp865 csibm865")
        .python("cp865")
        .prior(Rare, 8.0, DANISH),
    single_byte("IBM861", tables::IBM861)
        .labels("cp-is cp861 csibm861")
        .python("cp861")
        .prior(Rare, 8.5, ICELANDIC),
    single_byte("IBM863", tables::IBM863)
        .labels("cp863 csibm863")
        .python("cp863")
        .prior(Rare, 8.5, FRENCH),
    single_byte("IBM869", tables::IBM869)
        .labels("cp-gr cp869 csibm869")
        .python("cp869")
        .prior(Rare, 8.5, GREEK),
    single_byte("CP1125", tables::CP1125)
        .labels("cp866u ibm1125 ibm848 ruscii")
        .python("cp1125")
        .prior(Rare, 8.5, UKRAINIAN),
    single_byte("IBM864", tables::IBM864).labels("cp864 csibm864").python("cp864").prior(
        Rare,
        9.0,
        &[(0.7, &[Ar, ArVisual])],
    ),
    single_byte("CP856", tables::CP856).labels("ibm856").python("cp856").prior(
        Rare,
        9.0,
        VISUAL_HEBREW,
    ),
    // Classic Mac OS.
    single_byte("x-mac-ce", tables::X_MAC_CE)
        .labels("cp1282 mac-centeuro mac-centraleurope mac-latin2 x-mac-centraleurroman")
        .python("mac_latin2")
        .prior(Rare, 8.0, &[(1.2, &[Pl, Cs, Hu]), (2.4, &[Sk, Sl]), (3.0, &[Lt, Lv, Et])]),
    single_byte("x-mac-greek", tables::X_MAC_GREEK)
        .labels("mac-greek")
        .python("mac_greek")
        .prior(Rare, 8.5, GREEK),
    single_byte("x-mac-turkish", tables::X_MAC_TURKISH)
        .labels("mac-turkish")
        .python("mac_turkish")
        .prior(Rare, 8.5, TURKISH),
    single_byte("x-mac-icelandic", tables::X_MAC_ICELANDIC)
        .labels("mac-iceland mac-icelandic mac-is")
        .python("mac_iceland")
        .prior(Rare, 9.0, &[(0.0, &[Is]), (2.5, &[Fo])]),
    // National standards.
    single_byte("KZ-1048", tables::KZ_1048)
        .labels("cskz1048 rk1048 strk1048-2002")
        .python("kz1048")
        .prior(Rare, 8.0, &[(0.0, &[Kk]), (3.0, &[Ru]), (4.0, &[OtherCyrillic])]),
    single_byte("PTCP154", tables::PTCP154)
        .labels("cp154 csptcp154 cyrillic-asian pt154")
        .python("ptcp154")
        .prior(Rare, 8.5, &[(0.3, &[Kk]), (2.0, &[Mn, Tg]), (3.0, &[Ru]), (4.0, &[OtherCyrillic])]),
    single_byte("KOI8-T", tables::KOI8_T).python("koi8_t").prior(
        Rare,
        9.0,
        &[(0.0, &[Tg]), (3.0, &[Ru])],
    ),
    single_byte("TCVN3", tables::TCVN3)
        .labels("tcvn tcvn-5712 tcvn5712-1 tcvn5712-1:1993 x-viet-tcvn5712")
        .prior(Rare, 7.0, VIETNAMESE),
    single_byte("VISCII", tables::VISCII).labels("csviscii").prior(Rare, 7.5, VIETNAMESE),
    Row::new("VNI", Family::Vni)
        .labels("vni-win vni-windows x-viet-vni")
        .prior(Rare, 7.0, VIETNAMESE),
    multi_byte("Johab", MultiByte::Johab).labels("cp1361").python("johab").prior(Rare, 7.5, KOREAN),
    // Seven bits.
    Row::new("ISO-2022-KR", Family::Iso2022(Dialect::Kr))
        .labels("cp50225 csiso2022kr")
        .python("iso2022_kr")
        .prior(Head, 7.0, KOREAN),
    Row::new("HZ-GB-2312", Family::Hz).labels("cp52936 hz hz-gb").python("hz").prior(
        Head,
        7.0,
        &[(0.0, &[ZhHans])],
    ),
    // EBCDIC.
    single_byte("IBM037", tables::IBM037)
        .labels(
            "cp037 cp1070 cp282 cp37 csibm037 ebcdic-cp-ca ebcdic-cp-nl ebcdic-cp-us ebcdic-cp-wt",
        )
        .python("cp037")
        .prior(Head, 8.0, WESTERN),
    single_byte("IBM500", tables::IBM500)
        .labels("500v1 cp1084 cp500 csibm500 ebcdic-cp-be ebcdic-cp-ch")
        .python("cp500")
        .prior(Head, 8.5, WESTERN),
    single_byte("IBM01140", tables::IBM01140)
        .labels("ccsid01140 cp01140 cp1140 csibm01140 ebcdic-us-37+euro")
        .python("cp1140")
        .prior(Head, 9.0, WESTERN),
    single_byte("IBM273", tables::IBM273)
        .labels("cp273 csibm273")
        .python("cp273")
        .prior(Head, 9.0, GERMAN),
    single_byte("IBM1026", tables::IBM1026)
        .labels("cp1026 csibm1026")
        .python("cp1026")
        .prior(Head, 9.0, TURKISH),
    single_byte("CP875", tables::CP875)
        .labels("ebcdic-greek ibm875")
        .python("cp875")
        .prior(Head, 9.0, GREEK),
    single_byte("IBM424", tables::IBM424)
        .labels("cp424 csibm424 ebcdic-cp-he")
        .python("cp424")
        .prior(Head, 9.0, VISUAL_HEBREW),
    single_byte("IBM1047", tables::IBM1047).labels("cp1047").prior(Head, 8.25, WESTERN),
    single_byte("IBM277", tables::IBM277)
        .labels("cp277 ebcdic-cp-dk ebcdic-cp-no")
        .prior(Head, 9.0, DANISH),
    single_byte("IBM278", tables::IBM278)
        .labels("cp278 ebcdic-cp-fi ebcdic-cp-se")
        .prior(Head, 9.0, SWEDISH),
    single_byte("IBM280", tables::IBM280).labels("cp280 ebcdic-cp-it").prior(Head, 9.0, ITALIAN),
    single_byte("IBM284", tables::IBM284)
        .labels("cp284 cp1079 ebcdic-cp-es")
        .prior(Head, 9.0, SPANISH),
    single_byte("IBM285", tables::IBM285).labels("cp285 ebcdic-cp-gb").prior(Head, 9.0, ENGLISH),
    single_byte("IBM297", tables::IBM297)
        .labels("cp297 cp1081 ebcdic-cp-fr")
        .prior(Head, 9.0, FRENCH),
    single_byte("IBM871", tables::IBM871).labels("cp871 ebcdic-cp-is").prior(Head, 10.0, ICELANDIC),
    single_byte("IBM01141", tables::IBM01141)
        .labels("ccsid01141 cp01141 cp1141 ebcdic-de-273+euro")
        .prior(Head, 9.5, GERMAN),
    single_byte("IBM01142", tables::IBM01142)
        .labels("ccsid01142 cp01142 cp1142 ebcdic-dk-277+euro ebcdic-no-277+euro")
        .prior(Head, 9.5, DANISH),
    single_byte("IBM01143", tables::IBM01143)
        .labels("ccsid01143 cp01143 cp1143 ebcdic-fi-278+euro ebcdic-se-278+euro")
        .prior(Head, 9.5, SWEDISH),
    single_byte("IBM01144", tables::IBM01144)
        .labels("ccsid01144 cp01144 cp1144 ebcdic-it-280+euro")
        .prior(Head, 9.5, ITALIAN),
    single_byte("IBM01145", tables::IBM01145)
        .labels("ccsid01145 cp01145 cp1145 ebcdic-es-284+euro")
        .prior(Head, 9.5, SPANISH),
    single_byte("IBM01146", tables::IBM01146)
        .labels("ccsid01146 cp01146 cp1146 ebcdic-gb-285+euro")
        .prior(Head, 9.5, ENGLISH),
    single_byte("IBM01147", tables::IBM01147)
        .labels("ccsid01147 cp01147 cp1147 ebcdic-fr-297+euro")
        .prior(Head, 9.5, FRENCH),
    single_byte("IBM01148", tables::IBM01148)
        .labels("ccsid01148 cp01148 cp1148 ebcdic-international-500+euro")
        .prior(Head, 9.5, WESTERN),
    single_byte("IBM01149", tables::IBM01149)
        .labels("ccsid01149 cp01149 cp1149 ebcdic-is-871+euro")
        .prior(Head, 10.5, ICELANDIC),
    // Too rare to guess, or too like a common one.
    multi_byte("EUC-TW", MultiByte::EucTw).labels("cns11643 x-euc-tw").prior(
        Labelled,
        9.0,
        &[(0.0, &[ZhHant])],
    ),
    multi_byte("eucJP-ms", MultiByte::EucJpMs)
        .labels("eucjp-open eucjp-win")
        .python("euc_jis_2004")
        .prior(Labelled, 9.0, JAPANESE),
    multi_byte("EUC-JIS-2004", MultiByte::EucJis2004)
        .labels("euc-jisx0213")
        .python("euc_jis_2004")
        .prior(Labelled, 9.0, JAPANESE),
    multi_byte("Shift_JIS-2004", MultiByte::ShiftJis2004)
        .labels("shift_jisx0213 sjis-2004")
        .python("shift_jis_2004")
        .prior(Labelled, 9.0, JAPANESE),
    Row::new("ISO-2022-JP-2004", Family::Iso2022(Dialect::Jp2004))
        .labels("iso-2022-jp-3")
        .python("iso2022_jp_2004")
        .prior(Labelled, 9.0, JAPANESE),
    Row::new("ISO-2022-JP-2", Family::Iso2022(Dialect::Jp2))
        .labels("csiso2022jp2")
        .python("iso2022_jp_2")
        .prior(Labelled, 9.0, &[(0.3, &[Ja]), (2.5, &[Ko, ZhHans])]),
    single_byte("CP1006", tables::CP1006).labels("ibm1006").python("cp1006").prior(
        Labelled,
        9.0,
        &[(0.0, &[Ur])],
    ),
    single_byte("hp-roman8", tables::HP_ROMAN8)
        .labels("cp1051 cshproman8 r8 roman8")
        .python("hp_roman8")
        .prior(Labelled, 9.0, WESTERN),
    // Other names for GBK and ISO-8859-8, which stand for them as candidates.
    multi_byte("gb18030", MultiByte::Gb18030)
        .standard(&rs::GB18030_INIT)
        .labels("cp54936")
        .python("gb18030"),
    standard_single_byte("ISO-8859-8-I", &rs::ISO_8859_8_I_INIT)
        .labels("csiso88598i logical")
        .python("iso8859_8"),
    // Wide.
    Row::new("UTF-16LE", Family::Utf16)
        .standard(&rs::UTF_16LE_INIT)
        .labels(
            "csunicode iso-10646-ucs-2 ucs-2 ucs-2le unicode unicodefeff unicodelittle utf-16 \
             utf-16le-bom",
        )
        .python("utf_16_le"),
    Row::new("UTF-16BE", Family::Utf16)
        .standard(&rs::UTF_16BE_INIT)
        .labels("ucs-2be unicodebig unicodefffe utf-16be-bom")
        .python("utf_16_be"),
    Row::new("UTF-32LE", Family::Utf32).labels("ucs-4le utf-32").python("utf_32_le"),
    Row::new("UTF-32BE", Family::Utf32).labels("iso-10646-ucs-4 ucs-4 ucs-4be").python("utf_32_be"),
    // It can hide a `<script>` from an earlier filter, so no page may choose it.
    Row::new("UTF-7", Family::Utf7).labels("csutf7 unicode-1-1-utf-7").python("utf_7"),
    // What the Encoding Standard makes of labels that browsers refuse.
    Row::new("replacement", Family::Replacement).standard(&rs::REPLACEMENT_INIT),
];
