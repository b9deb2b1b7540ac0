//! Model-written sentences, none of which the language model was trained on.

pub const JAPANESE: &str =
    "市立図書館は来週の月曜日から蔵書点検のため休館します。返却は入口の箱をご利用ください。";
pub const CHINESE: &str = "市图书馆下周一开始闭馆整理，读者可以把借阅的图书放进门口的还书箱。";
pub const KOREAN: &str = "시립 도서관은 다음 주 월요일부터 장서 점검을 위해 문을 닫습니다. 책은 입구의 반납함에 넣어 주세요.";
pub const RUSSIAN: &str = "Городская библиотека будет закрыта на следующей неделе. Книги можно вернуть через ящик у входа.";
pub const GREEK: &str = "Η δημοτική βιβλιοθήκη θα είναι κλειστή την επόμενη εβδομάδα. Τα βιβλία επιστρέφονται στο κουτί της εισόδου.";
pub const HEBREW: &str =
    "הספרייה העירונית תהיה סגורה בשבוע הבא. אתם יכולים להחזיר ספרים דרך התיבה שליד הכניסה לבניין.";
pub const FRENCH: &str = "La bibliothèque sera fermée la semaine prochaine. Déposez les livres déjà lus dans la boîte près de l'entrée.";
pub const GERMAN: &str = "Die Bücherei bleibt nächste Woche geschlossen. Für die Rückgabe steht draußen ein großer Behälter.";
pub const POLISH: &str = "Biblioteka będzie zamknięta w przyszłym tygodniu. Książki można zwrócić do skrzynki przy wejściu.";

pub struct Sample {
    pub language: &'static str,
    /// The legacy encodings that such text is found in, parted by spaces.
    encodings: &'static str,
    pub text: &'static str,
}

impl Sample {
    pub fn encodings(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.encodings.split(' ')
    }
}

const fn sample(language: &'static str, encodings: &'static str, text: &'static str) -> Sample {
    Sample { language, encodings, text }
}

#[rustfmt::skip]
pub const SAMPLES: &[Sample] = &[
    sample("ja", "Shift_JIS EUC-JP ISO-2022-JP", JAPANESE),
    sample("zh", "GBK gb18030", CHINESE),
    sample("zh", "Big5", "市立圖書館下週一開始閉館整理，讀者可以把借閱的圖書放進門口的還書箱。"),
    sample("ko", "EUC-KR", KOREAN),
    sample("th", "windows-874", "ห้องสมุดประชาชนจะปิดให้บริการในสัปดาห์หน้า ท่านสามารถคืนหนังสือได้ที่กล่องหน้าประตูทางเข้า"),
    sample("ru", "windows-1251 KOI8-R IBM866 ISO-8859-5 x-mac-cyrillic", RUSSIAN),
    sample("uk", "windows-1251 KOI8-U", "Міська бібліотека буде зачинена наступного тижня. Свої книжки можна повернути до скриньки, що є біля входу."),
    sample("bg", "windows-1251", "Градската библиотека ще бъде затворена през следващата седмица. Книгите могат да се върнат в кутията до входа."),
    sample("el", "windows-1253 ISO-8859-7", GREEK),
    sample("he", "windows-1255 ISO-8859-8-I", HEBREW),
    sample("ar", "windows-1256 ISO-8859-6", "ستكون المكتبة العامة مغلقة في الأسبوع القادم. يمكن إعادة الكتب إلى الصندوق الموجود عند المدخل."),
    sample("fr", "windows-1252 macintosh", FRENCH),
    sample("fr", "ISO-8859-15", "Les œuvres empruntées par votre sœur sont déjà en retard, et l'amende s'élève à 3 € par volume."),
    sample("de", "windows-1252 macintosh", GERMAN),
    sample("es", "windows-1252", "La biblioteca cerrará mañana por la tarde. ¿Quién podrá devolver los libros de los niños en el buzón?"),
    sample("pt", "windows-1252", "A biblioteca não abrirá na próxima terça-feira. As devoluções são feitas na caixa junto à recepção."),
    sample("is", "windows-1252", "Bókasafnið verður lokað í næstu viku. Það er hægt að skila bókum í kassann við dyrnar."),
    sample("pl", "ISO-8859-2 windows-1250", POLISH),
    sample("cs", "ISO-8859-2 windows-1250", "Městská knihovna bude příští týden zavřená. Vypůjčené knihy můžete vrátit do schránky u vchodu."),
    sample("hu", "ISO-8859-2", "A városi könyvtár a jövő héten zárva lesz. A kölcsönzött műveket a bejárat előtti ládába lehet tenni."),
    sample("tr", "windows-1254", "Şehir kütüphanesi gelecek hafta kapalı olacak. Aldığınız kitapları girişteki kutuya bırakabilirsiniz."),
    sample("lt", "windows-1257 ISO-8859-4", "Miesto biblioteka kitą savaitę bus uždaryta. Knygas galėsite grąžinti į dėžę prie įėjimo durų."),
    sample("lv", "ISO-8859-13 ISO-8859-4", "Pilsētas bibliotēka nākamajā nedēļā būs slēgta. Grāmatas lūdzam atstāt kastē pie ieejas durvīm."),
    sample("eo", "ISO-8859-3", "La urba biblioteko fermiĝos ĵaŭde. Ĉiuj legantoj povas ankaŭ lasi la librojn ĉe la enirejo, se ili ŝatas."),
    sample("mt", "ISO-8859-3", "Il-librerija se tkun magħluqa l-ġimgħa d-dieħla. Tista' tħalli l-kotba fil-kaxxa ħdejn il-bieb taċ-ċentru. Grazzi ħafna."),
    sample("se", "ISO-8859-10", "Girjerádju lea gitta boahtte vahkku. Don sáhtát máhcahit girjjiid maŋŋel, ja oažžut ođđa dieđuid čakčat. Mii čállit dutnje sámegillii."),
    sample("cy", "ISO-8859-14", "Bydd y llyfrgell ar gau am fod dŵr yn y tŷ. Mae'n siŵr y bydd sŵn mawr, a bydd y gŵr â'r allwedd yn ôl cyn yr ŵyl."),
    sample("ro", "ISO-8859-16", "Biblioteca orașului va fi închisă săptămâna viitoare. Cărțile și revistele pot fi lăsate în cutia „Restituiri” de lângă ușă, sau la școala „Ion Creangă”."),
    // As windows-1258 has it: most tones are combining marks.
    sample("vi", "windows-1258", "Thư viê\u{323}n thành phô\u{301} se\u{303} đóng cư\u{309}a vào tuâ\u{300}n sau. Ba\u{323}n đo\u{323}c có thê\u{309} tra\u{309} sách ơ\u{309} hô\u{323}p trươ\u{301}c cư\u{309}a."),
];

/// Sound text that the model has little or nothing to say about.
#[rustfmt::skip]
pub const UNUSUAL: &[&str] = &[
    "የከተማው ቤተ መጻሕፍት በሚቀጥለው ሳምንት ዝግ ይሆናል። መጻሕፍትን በበሩ አጠገብ መመለስ ይቻላል።",
    "ქალაქის ბიბლიოთეკა მომავალ კვირას დაკეტილი იქნება.",
    "Քաղաքային գրադարանը հաջորդ շաբաթ փակ կլինի։",
    "नगर पुस्तकालय अगले सप्ताह बंद रहेगा। किताबें दरवाज़े के पास लौटाई जा सकती हैं।",
    "நகர நூலகம் அடுத்த வாரம் மூடப்பட்டிருக்கும்.",
    "បណ្ណាល័យនឹងបិទនៅសប្តាហ៍ក្រោយ។",
    "ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ ᎣᏏᏲ ᏩᏙ",
    "ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺᚾᛁᛃ ᛇᛈᛉᛊᛏᛒ",
    "∀ε>0 ∃δ>0: |x−a|≤δ ⇒ |f(x)−f(a)|≤ε, and ∑ᵢ aᵢ² ≥ 0 on ℝⁿ ⊂ ℂⁿ; ∫₀^∞ e⁻ˣ dx = 1 ± 0 × ½",
    "┌──────┬──────┐\n│ left │ ░▒▓█ │\n╞══════╪══════╡\n└──────┴──────┘",
    "🎉🎂 party at noon 👩‍👩‍👧 🇯🇵 ❤️ 👍🏽",
    "[ðə ˈɹiːdɪŋ ɹuːm ɪz ˈəʊpən] [ʃiː ˈθɪŋks səʊ]",
    "⠓⠑⠇⠇⠕ ⠺⠕⠗⠇⠙ ♔♕♖♗♘♙ ♩♪♫",
];

pub const WIDE: [&str; 4] = ["UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"];

#[rustfmt::skip]
pub const SINGLE_BYTE: [&str; 29] = [
    "IBM866", "ISO-8859-2", "ISO-8859-3", "ISO-8859-4", "ISO-8859-5", "ISO-8859-6", "ISO-8859-7",
    "ISO-8859-8", "ISO-8859-8-I", "ISO-8859-10", "ISO-8859-13", "ISO-8859-14", "ISO-8859-15",
    "ISO-8859-16", "KOI8-R", "KOI8-U", "macintosh", "windows-874", "windows-1250", "windows-1251",
    "windows-1252", "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257",
    "windows-1258", "x-mac-cyrillic", "x-user-defined",
];

pub const TWO_BYTE: [&str; 6] = ["Shift_JIS", "EUC-JP", "EUC-KR", "GBK", "gb18030", "Big5"];

/// The Encoding Standard's 40, and UTF-32 in both byte orders.
pub fn all_encodings() -> Vec<&'static str> {
    [&SINGLE_BYTE[..], &TWO_BYTE, &WIDE, &["UTF-8", "ISO-2022-JP", "replacement"]].concat()
}
