//! Keeps the page's `protocol.ts` in step with the types. `UPDATE_PROTOCOL=1 cargo test -p kaligono-web` rewrites it.

use std::{collections::BTreeMap, env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::*;

/// The TypeScript for each type visited, and for those that it mentions.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration.replace(" \n", "\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_present_message_types() {
    let mut declarations = Declarations::default();
    <(Envelope, Update, Search, GameList, Imported, FileContents, Practice, Attempt, Verdict)>::visit_generics(
        &mut declarations,
    );
    let header = "// Generated from src/protocol by `UPDATE_PROTOCOL=1 cargo test -p kaligono-web`.\n".to_owned();
    let generated = header + &declarations.0.into_values().collect::<String>();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/src/protocol.ts");
    if env::var_os("UPDATE_PROTOCOL").is_some() {
        fs::write(path, &generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(generated.lines()), "out of date: set UPDATE_PROTOCOL=1");
}
