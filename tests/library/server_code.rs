//! Pages that are programs: an edit must not land in their code.

use unbake::{DeclarationMode, InputType, Options};

use crate::support::*;

const META: &str = "<meta charset=\"utf-8\">";

fn rewritten(page: &str) -> String {
    let options = Options::new().declaration(DeclarationMode::Rewrite);
    let once = convert(&options, page);
    assert_eq!(convert(&options, &once), once);
    once
}

fn removed(page: &str) -> String {
    convert(&Options::new().declaration(DeclarationMode::Remove), page)
}

#[test]
fn a_meta_is_never_inserted_into_code() {
    for marked in [
        "<!DOCTYPE html>^\n<html <?php language_attributes(); ?>>\n<head>",
        "<html <?php echo $a->b; ?>><head>",
        "<html>^<head <% profile %>>",
        "<?php echo \"<!doctype html><html><head>\"; ?>",
        "<html lang=\"<?= $page->lang ?>\"><head>^",
        "<?php include 'top.php'; ?><html><head>^",
        "<?php echo \"<?xml version='1.0'?>\n<!DOCTYPE html><html><head>\";",
        "<?php echo \"?>\n<html><head>\";",
        "<%@ page import='a.*' %>\n<% if (a > b % 2) f(); %>\n<html><head>^",
        "<% Response.Write \"<html><head>\" %>",
        "<html>^<% Response.Write \"<head>\" %>",
        "<!DOCTYPE html<?php if ($v > 4) echo ' PUBLIC'; ?>><html><head>",
        "<!DOCTYPE html {if $a->b}PUBLIC{/if}><html><head>",
        "<!DOCTYPE html [<!ENTITY a 'b'>]><html><head>",
        "<?php // 15\" screen\necho \"<b ?><html><head>\";",
        "<?php // it's done\n$a = '\\''; ?><html><head>^",
        "<!--<?php\n$a = \"--><html><head>\";",
        "<head>^<meta charset=utf-8\">",
        "<?php /* ?><html><head> */",
        "<html {% if a > b %}lang=en{% endif %}><head>",
    ] {
        assert_eq!(rewritten(&marked.replace('^', "")), marked.replace('^', META));
    }
}

#[test]
fn only_the_name_changes_in_a_label_that_holds_code() {
    for marked in [
        r#"<p><?php echo "<b>"; echo "<meta charset=\"@\">";"#,
        r#"<p>echo "<meta charset=@" . ">";"#,
        "<?php $a = $b->c; $q = '<meta charset=@'>$z;",
        r#"<p>echo '<meta http-equiv="content-type" content="text/html; charset=@'.'">';"#,
        r#"<p>Response.Write "<meta content=""text/html; charset=@"">""#,
        r#"<p>$a = '<meta charset="@"'; $page->add($a);"#,
        "<meta charset=\"@\" <?php echo $more ?>>",
    ] {
        let (old, new) = (marked.replace('@', "iso-8859-1"), marked.replace('@', "utf-8"));
        assert_eq!(rewritten(&old), new);
        assert_eq!(removed(&old), new);
    }
}

#[test]
fn what_is_no_label_is_left_alone() {
    for page in [
        r#"<p>echo '<meta charset="' . CHARSET . '">';"#,
        r#"<p>html += '<meta charset="' + name + '">';"#,
        r#"<p>echo '<meta http-equiv="Content-Type" content="text/html; charset=' . CS . '">';"#,
        r#"<p>echo '<meta http-equiv="Content-Type" content="text/html; charset='.SJIS.'">';"#,
        r#"<p>Response.Write "<meta charset=" & cs & ">""#,
        r#"<p>echo "<meta charset=", SJIS, ">";"#,
        r#"<p>echo "<meta charset=" . SJIS . ">";"#,
        r#"<p>echo '<meta charset="iso-8859-' . $part . '">';"#,
        r#"<meta charset="iso-8859-1<?= $digit ?>">"#,
        r##"<meta charset="#cs#"><meta charset="PAGE_CHARSET"><meta charset="__CS__"><meta charset="CS">"##,
        r#"<?xml-stylesheet href="a.xsl?encoding='koi8-r'"?><feed/>"#,
    ] {
        assert_eq!(rewritten(page), page);
        assert_eq!(removed(page), page);
    }
}

#[test]
fn a_lost_quote_does_not_cost_what_follows_it() {
    let page = |label| format!("<meta charset=\"{label} /\n name=\"x\">");
    assert_eq!(rewritten(&page("iso-8859-1")), page("utf-8"));
}

#[test]
fn slips_of_the_pen_go_with_the_label() {
    for (old, new) in [
        (
            r#"<meta content="text/html"; charset=gbk">"#,
            r#"<meta content="text/html"; charset=utf-8>"#,
        ),
        ("<meta charset=”gbk”>", "<meta charset=utf-8>"),
        ("<meta charset='text/html; charset=gbk'>", "<meta charset='utf-8'>"),
        ("<meta charset=' Shift JIS '>", "<meta charset='utf-8'>"),
    ] {
        assert_eq!(rewritten(old), new);
        assert_eq!(removed(old), "");
    }
}

#[test]
fn the_directives_of_a_server_page_say_utf8() {
    for marked in [
        r#"<%@ page pageEncoding="^" contentType="text/html; charset=^" %><p>"#,
        "<%-- a %> b --%>\r\n<%@page import='a.*'%>\n<!doctype x><% @page pageEncoding='^'%>",
        "<%@CodePage=#%><p>",
        r##"<%@LANGUAGE="VBSCRIPT" CODEPAGE="#"%><p>"##,
        r#"<%@ Page ResponseEncoding="^" %><p>"#,
        r#"<%@ page contentType="text/csv; charset=sjis" pageEncoding="^" %><p>"#,
        r#"<%@ page pageEncoding="${sjis}" %><% pageEncoding="sjis" %><p>"#,
        r#"<p>Write this: <%@ page pageEncoding="sjis" %>"#,
        r#"<!-- --><%@ page pageEncoding="sjis""#,
    ] {
        let old = marked.replace('^', "Shift_JIS").replace('#', "932");
        let new = marked.replace('^', "UTF-8").replace('#', "65001");
        let options =
            Options::new().input_type(InputType::Html).declaration(DeclarationMode::Remove);
        assert_eq!(convert(&options, &old), new);
        // Past the first kilobyte, text reaches the edits in the chunks that it came in.
        let blanks = " ".repeat(1100);
        let options = options.declaration(DeclarationMode::Rewrite);
        assert_eq!(convert(&options, format!("{blanks}{old}")), format!("{blanks}{new}"));
    }
}
