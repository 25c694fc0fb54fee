//! Chooses the network to build in: the file that `KALIGONO_EVALFILE` names, or else the one beside this script.

fn main() {
    println!("cargo::rerun-if-env-changed=KALIGONO_EVALFILE");
    let path = std::env::var("KALIGONO_EVALFILE").ok().filter(|path| !path.is_empty());
    let path = std::path::absolute(path.as_deref().unwrap_or("kaligono.net")).expect("the path is not empty");
    println!("cargo::rustc-env=KALIGONO_NETWORK={}", path.display());
}
