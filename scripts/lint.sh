# ./dev lint and ./dev format. Sourced by ./dev.

# Sets `tools` to the folder of the clang tools, and `files` and `scripts` to the sources among the arguments, or to all.
find_sources() {
    tools="$(environment environment-lint.yml)/bin"
    local places=("$@") found
    (($#)) || places=("$root"/{apps,bench,examples,include,python,scripts,src,tests})
    found=$(find "${places[@]}" -type f -regextype posix-extended -regex '.*\.(h|cpp|glsl|comp|vert|frag)' \
        -exec realpath {} + | sort)
    mapfile -t files < <(printf %s "$found")
    mapfile -t scripts < <(find "${places[@]}" -type f -name '*.py' | sort)
    ((${#files[@]} + ${#scripts[@]})) || { echo "no C++, shader or Python files among: $*" >&2 && exit 2; }
}

format() {
    find_sources "$@"
    ((${#files[@]} == 0)) || "$tools/clang-format" -i "${files[@]}"
    ((${#scripts[@]} == 0)) || "$(environment environment-python.yml)/bin/ruff" format -q --no-cache "${scripts[@]}"
}

# mypy reads the package in the build folder, where the module's stub is.
lint_python() {
    local status=0
    "$python/ruff" format -q --no-cache --diff "${scripts[@]}" || status=1
    "$python/ruff" check -q --no-cache "${scripts[@]}" || status=1
    build oriel_python
    (cd "$root" && MYPYPATH="$build/python" "$python/mypy" --no-error-summary -p oriel) || status=1
    return $status
}

# Prints each source of the build beside the translation unit that holds it, with a tab between: see cmake/unity.cmake.
list_units() (
    cd "$root"
    sed -n 's/^ *"file": "\(.*\)",*$/\1/p' "$build/compile_commands.json" | sort -u | while read -r unit; do
        if [[ $unit == *.cxx ]]; then sed -n 's/^#include "\(.*\)"/\1/p' "$unit"; else echo "$unit"; fi |
            xargs -d '\n' realpath -m | awk -v unit="$unit" '{ print $0 "\t" unit }'
    done
)

# Prints the translation units of the given sources. It fails if one is in none, since that would go unchecked.
units_of() {
    printf '%s\n' "$@" | awk -F '\t' '
        NR == FNR { unit[$1] = $2; next }
        !/\.cpp$/ { next }
        !($0 in unit) { print $0 " is in no target" >"/dev/stderr"; status = 1; next }
        !seen[unit[$0]]++ { print unit[$0] }
        END { exit status }' <(list_units) -
}

# Prints a hash of all that clang-tidy's verdict on a built unit depends on. It is the same in every checkout.
tidy_key() (
    cd "$build"
    object=$(ninja -t query "$1" | grep -o '[^ ].*\.o$' | sed -n 1p)
    {
        echo "$tools"
        ninja -t commands -s "$object" | sed "s|$root||g"
        cat "$root/.clang-tidy"
        ninja -t deps "$object" | sed -n 's/^    //p' | grep -vF "$prefix" | xargs -d '\n' cat
    } | sha256sum | cut -c1-32
)

tidy_one() {
    local passed output
    passed="$environments/tidy-passed/$(tidy_key "$1")"
    [[ -e $passed ]] && return
    echo "clang-tidy ${1#"$root/"}" >&2
    if ! output=$("$tools/clang-tidy" --quiet -p "$build" "$1" \
        --extra-arg="--sysroot=$prefix/x86_64-conda-linux-gnu/sysroot" \
        --extra-arg="--gcc-toolchain=$prefix" 2>&1); then
        echo "$output" >&2
        return 1
    fi
    touch "$passed"
}

# A header is tidied as part of the sources that include it.
lint() {
    find_sources "$@"
    local status=0 units sources
    configure_python
    ((${#scripts[@]} == 0)) || lint_python || status=1
    ((${#files[@]} == 0)) || "$tools/clang-format" --dry-run -Werror "${files[@]}" || status=1
    "$python/python" "$root/scripts/check_folder_order.py" "$root/src/render" || status=1
    build build.ninja
    units=$(units_of "${files[@]}") || status=1
    mapfile -t sources < <(printf %s "$units")
    if ((${#sources[@]})); then
        build "${sources[@]/%/^}" # for generated headers, and for the list of what each source includes
        mkdir -p "$environments/tidy-passed"
        export root build prefix tools environments
        export -f tidy_key tidy_one
        printf '%s\n' "${sources[@]}" |
            xargs -d '\n' -n1 -P "$(nproc)" bash -euo pipefail -O inherit_errexit -c 'tidy_one "$1"' tidy || status=1
    fi
    ((status == 0)) || echo "The lint failed. ./dev format mends formatting." >&2
    return $status
}
