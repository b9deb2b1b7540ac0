//! Pages that are programs: an edit must not land in their code.

use unbake::{DeclarationMode, Options};

use crate::support::*;

const META: &str = "<meta charset=\"utf-8\">";

fn rewritten(page: &str) -> String {
    let options = Options::new().declaration(DeclarationMode::Rewrite);
    let once = convert(&options, page);
    assert_eq!(convert(&options, &once), once);
    once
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
    ] {
        assert_eq!(rewritten(&marked.replace('^', "")), marked.replace('^', META));
    }
}

#[test]
fn only_the_name_changes_in_a_label_that_holds_code() {
    for marked in [
        r#"<p><?php echo "<b>"; echo "<meta charset=\"@\">";"#,
        "<meta charset=\"@ /\n name=\"x\">",
    ] {
        assert_eq!(rewritten(&marked.replace('@', "iso-8859-1")), marked.replace('@', "utf-8"));
    }
}

#[test]
fn what_is_no_label_is_left_alone() {
    for page in [
        r#"<p>echo '<meta charset="' . CHARSET . '">';"#,
        r#"<p>html += '<meta charset="' + name + '">';"#,
        r#"<?xml-stylesheet href="a.xsl?encoding='koi8-r'"?><feed/>"#,
    ] {
        assert_eq!(rewritten(page), page);
    }
}
