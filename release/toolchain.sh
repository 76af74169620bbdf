# shellcheck shell=bash
# Puts the Rust that builds for the browser and for Windows first on the path: rustup's if it can
# be had, or else conda-forge's. The version is pinned because the Windows build compiles std.
version=1.96.0
prefix=$PWD/target/tools/rust
export CARGO_TARGET_DIR=$PWD/target/cross

if [ ! -x "$prefix/bin/cargo" ] && rustup toolchain install "$version" --no-self-update --profile minimal \
    --target wasm32-unknown-unknown --component rust-src --component clippy >/dev/null 2>&1; then
    export RUSTUP_TOOLCHAIN=$version
else
    if [ ! -x "$prefix/bin/cargo" ]; then
        command -v micromamba >/dev/null || { echo "Rust $version needs rustup or micromamba" >&2 && exit 1; }
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
            "rust=$version" "rust-std-wasm32-unknown-unknown=$version" "rust-src=$version"
    fi
    export PATH=$prefix/bin:$PATH
fi
