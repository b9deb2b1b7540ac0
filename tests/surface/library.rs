//! The library's public items, read from its source. The `unreachable_pub` lint makes sure that
//! whatever says `pub` there is public.

use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, ItemEnum, ItemImpl, UseTree, Visibility};

pub fn items(source: &Path) -> Vec<String> {
    let items = read_items(source);
    let types = Vec::from_iter(items.iter().filter_map(public_type));
    let mut lines = Vec::new();
    for item in &items {
        match item {
            Item::Fn(function) if is_public(&function.vis) => {
                lines.push(gated(&function.attrs, text(&function.sig)))
            }
            Item::Struct(data) if is_public(&data.vis) => {
                assert!(
                    !data.fields.iter().any(|field| is_public(&field.vis)),
                    "{} has a public field",
                    data.ident
                );
                lines.push(format!("struct {}{}", data.ident, text(&data.generics)));
                lines.extend(
                    derives(&data.attrs).map(|name| format!("{}: derive {name}", data.ident)),
                );
            }
            Item::Enum(data) if is_public(&data.vis) => {
                panic!("{} must be a `named_enum!`", data.ident)
            }
            Item::Impl(block) => lines.extend(members(block, &types)),
            _ => lines.extend(named_enum(item).iter().flat_map(variants)),
        }
    }
    for (module, file) in [("unbake", "lib.rs"), ("unbake::html", "html/mod.rs")] {
        for item in parse(&source.join(file)) {
            if let Item::Use(export) = item
                && is_public(&export.vis)
            {
                lines.extend(
                    exported(&export.tree)
                        .iter()
                        .map(|name| gated(&export.attrs, format!("export {module}::{name}"))),
                );
            }
        }
    }
    lines.into_iter().map(|line| format!("library {line}")).collect()
}

fn read_items(path: &Path) -> Vec<Item> {
    if path.is_dir() && !path.ends_with("bin") {
        fs::read_dir(path).unwrap().flat_map(|entry| read_items(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        parse(path)
    } else {
        Vec::new()
    }
}

fn parse(path: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn named_enum(item: &Item) -> Option<ItemEnum> {
    let Item::Macro(call) = item else { return None };
    call.mac.path.is_ident("named_enum").then(|| call.mac.parse_body().unwrap())
}

fn public_type(item: &Item) -> Option<String> {
    match item {
        Item::Struct(data) if is_public(&data.vis) => Some(data.ident.to_string()),
        _ => named_enum(item).map(|data| data.ident.to_string()),
    }
}

fn variants(data: &ItemEnum) -> Vec<String> {
    let name = &data.ident;
    let variants = data.variants.iter().map(|variant| {
        let default = variant.attrs.iter().any(|attribute| attribute.path().is_ident("default"));
        let spelling = text(&variant.discriminant.as_ref().unwrap().1);
        format!(
            "{name}: variant {} = {spelling}{}",
            variant.ident,
            if default { ", the default" } else { "" }
        )
    });
    variants
        .chain([format!("enum {name}"), format!("{name}: fn as_str(self) -> &'static str")])
        .collect()
}

fn members(block: &ItemImpl, types: &[String]) -> Vec<String> {
    let owner = text(&block.self_ty);
    let head = format!("{}{}", text(&block.generics), text(&block.generics.where_clause));
    let bounds = if head.is_empty() { head } else { format!(" [{head}]") };
    let is_listed = |text: &str| {
        text.split(|char: char| !char.is_alphanumeric())
            .any(|word| types.iter().any(|name| name == word))
    };
    if !is_listed(&owner) {
        return Vec::new();
    }
    if let Some((_, name, _)) = &block.trait_ {
        return vec![format!("{owner}: impl {}{bounds}", text(name))];
    }
    let members = block.items.iter().filter_map(|member| match member {
        ImplItem::Fn(method) if is_public(&method.vis) => {
            Some(gated(&method.attrs, text(&method.sig)))
        }
        ImplItem::Const(value) if is_public(&value.vis) => {
            Some(format!("const {}: {}", value.ident, text(&value.ty)))
        }
        _ => None,
    });
    members.map(|member| format!("{owner}: {member}{bounds}")).collect()
}

fn exported(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => exported(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(exported).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Rename(rename) => vec![rename.rename.to_string()],
        UseTree::Glob(_) => panic!("a glob hides what it exports"),
    }
}

fn arguments<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = String> + 'a {
    let named = attributes.iter().filter(move |attribute| attribute.path().is_ident(name));
    named.map(|attribute| text(&attribute.meta.require_list().unwrap().tokens))
}

fn derives(attributes: &[Attribute]) -> impl Iterator<Item = String> + '_ {
    arguments(attributes, "derive")
        .flat_map(|list| Vec::from_iter(list.split(", ").map(str::to_owned)))
}

fn gated(attributes: &[Attribute], line: String) -> String {
    arguments(attributes, "cfg").fold(line, |line, condition| format!("{line} [{condition}]"))
}

/// Tokens as people write them, and the same however the source is wrapped.
fn text(tokens: &impl ToTokens) -> String {
    let tidy = [
        (" ,", ","),
        (",)", ")"),
        (", )", ")"),
        (" :: ", "::"),
        (" :", ":"),
        ("& ", "&"),
        (" < ", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" (", "("),
        ("(mut ", "("),
        (", mut ", ", "),
        (",(", ", ("),
    ];
    let spaced = tokens.to_token_stream().to_string();
    tidy.iter()
        .fold(spaced, |text, (from, to)| text.replace(from, to))
        .trim_end_matches(',')
        .to_owned()
}
