# ./dev package and ./dev wheel. Sourced by ./dev.

max_package_bytes=$((30 << 20))
max_tests_bytes=$((15 << 20)) # what the test programs and the validation layer may add

# Lists the libraries of the environment that the given files load.
libraries_of_environment() {
    local library
    ldd "$@" | sed -n 's/.* => \(.*\) (0x.*/\1/p' | awk -F/ '!seen[$NF]++' | while read -r library; do
        if [[ $(realpath "$library") == "$(realpath "$prefix")"/* ]]; then echo "$library"; fi
    done
}

# Names the package and the licence of each library.
list_libraries() {
    local library record
    for library in "$stage"/lib/*; do
        record=$(grep -lF "\"lib/${library##*/}\"" "$prefix"/conda-meta/*.json | sed -n 1p)
        echo "${library##*/}: $(basename "$record" .json), $(sed -n 's/^ *"license": "\(.*\)",$/\1/p' "$record")"
    done
    echo "The built-in font: Source Code Pro, by Adobe, OFL-1.1"
    echo "The editor's font: Ubuntu, by Canonical, Ubuntu Font Licence 1.0"
}

package() {
    [[ $* == "" || $* == --tests ]] || { usage >&2 && exit 2; }
    local stage="$root/build/package/oriel" archive="$root/build/oriel${1:+-with-tests}.tar.xz" file
    if (($#)); then build all; else build oriel oriel-editor; fi
    rm -rf "$stage"
    mkdir -p "$stage"/{bin,lib,share/oriel}

    local binaries=("$build/bin/oriel")
    if (($#)); then
        for file in $(ctest --test-dir "$build" -N -LE local | sed -n 's/^ *Test *#[0-9]*: //p'); do
            binaries+=("$build/bin/test_$file")
        done
        binaries+=("$build"/bin/example_{first_picture,custom_pass})
    else
        binaries+=("$build/bin/oriel-editor")
    fi
    cp "${binaries[@]}" "$stage/bin/"
    if (($#)); then
        binaries+=("$prefix/lib/libVkLayer_khronos_validation.so")
        cp "${binaries[-1]}" "$stage/lib/"
        install -D -m644 -t "$stage/share/vulkan/explicit_layer.d" \
            "$prefix/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json"
    fi
    libraries_of_environment "${binaries[@]}" | xargs -d '\n' cp -L -t "$stage/lib"
    for file in "$stage"/{bin,lib}/*; do
        x86_64-conda-linux-gnu-strip --strip-unneeded "$file"
        patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$file"
    done

    (($#)) && cp "$root/scripts/run-tests" "$build/bin/kerned.ttf" "$stage/bin/"
    cp -r "$root"/{README.md,LICENSE,docs,examples} "$stage/share/oriel/"
    list_libraries >"$stage/share/oriel/LIBRARIES.txt"
    # The large dictionary finds the library again in each program.
    XZ_OPT=--lzma2=preset=2,dict=32MiB tar -cJf "$archive" --owner=0 --group=0 -C "$stage/.." oriel

    local bytes limit=$((max_package_bytes + $# * max_tests_bytes))
    bytes=$(stat -c %s "$archive")
    echo "$((bytes >> 10)) KiB" >&2
    ((bytes <= limit)) || { echo "The package is over $((limit >> 20)) MiB." >&2 && exit 1; }
    echo "$archive"
}

# Runs pip so that it builds Oriel with the environment's compiler and libraries.
pip_in_environment() {
    CXX="$prefix/bin/x86_64-conda-linux-gnu-g++" CMAKE_ARGS=-DCMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_PREFIX_PATH="$prefix" \
        CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) "$python/python" -m pip "$1" -q --no-index --no-deps --no-build-isolation "${@:2}" >&2
}

# auditwheel leaves C++'s runtime, GLib and a few more to the system, but a slim container has old ones or none.
# Only the unwinder, libgcc_s, stays the system's: glibc ends a daemon thread with that one, and a second would abort.
add_runtime() {
    local libraries=$1/oriel.libs name file renames=()
    local -a missing
    mapfile -t missing < <(LD_LIBRARY_PATH="$prefix/lib" libraries_of_environment "$1"/oriel/*.so | grep -v /libgcc_s)
    for file in "${missing[@]}"; do
        name=${file##*/}
        x86_64-conda-linux-gnu-strip --strip-unneeded -o "$libraries/${name/.so/-oriel.so}" "$file"
        patchelf --set-soname "${name/.so/-oriel.so}" "$libraries/${name/.so/-oriel.so}"
        renames+=(--replace-needed "$name" "${name/.so/-oriel.so}")
    done
    # NumPy and PyTorch load the system's C++ runtime. Under the same names the two would share their locales' state.
    x86_64-conda-linux-gnu-nm -D --defined-only --without-symbol-versions "$prefix/lib/libstdc++.so.6" |
        awk '$2 != "A" && !seen[$3]++ { print $3, $3 "_oriel" }' >"$1/../private-names"
    for file in "$libraries"/* "$1"/oriel/*.so; do
        patchelf "${renames[@]}" "$file"
        patchelf --rename-dynamic-symbols "$1/../private-names" "$file"
    done
    for file in "$libraries"/*; do patchelf --force-rpath --set-rpath '$ORIGIN' "$file"; done
    ! ldd "$1"/oriel/*.so | grep -vE 'oriel\.libs/|(linux-vdso|ld-linux-x86-64|lib(c|m|dl|rt|pthread|gcc_s))\.so' >&2 ||
        { echo "The wheel would need those libraries of the system." >&2 && exit 1; }
}

# The tag of the newest glibc that a folder's libraries ask for. auditwheel's also counts the runtime that is now within.
platform_tag() {
    find "$1" -name '*.so*' -exec x86_64-conda-linux-gnu-objdump -T {} + | grep -o 'GLIBC_2\.[0-9]*' | sort -V |
        sed -n '$s/GLIBC_2\.\(.*\)/manylinux_2_\1_x86_64/p'
}

# Sets `python` to the tools of an environment with that version of Python, and only what it takes to make a wheel.
use_python() {
    local file="build/environment-python-$1.yml"
    configure
    sed "s/python=3\.[0-9]*/python=$1/; /ray-core/,\$d" "$root/environment-python.yml" >"$root/$file"
    python="$(environment "$file")/bin"
}

wheel() {
    [[ $* =~ ^(3\.[0-9]+)?$ ]] || { usage >&2 && exit 2; }
    if (($#)); then use_python "$1"; else configure_python; fi
    local folder="$root/build/wheel${1:+-$1}" log tag
    tag=$("$python/python" -c 'import sys; print("cp%d%d" % sys.version_info[:2])')
    rm -rf "$folder"/{*.whl,bundled} "$root"/build/*-"$tag"-*.whl
    pip_in_environment wheel "$root" -C "build-dir=$folder" -w "$folder"
    log=$("$python/auditwheel" repair --strip -w "$folder/bundled" "$folder"/*.whl 2>&1) || { echo "$log" >&2 && exit 1; }
    "$python/python" -m wheel unpack -d "$folder/bundled" "$folder"/bundled/*.whl >/dev/null
    add_runtime "$folder"/bundled/oriel-*/
    "$python/python" -m wheel pack -d "$root/build" "$folder"/bundled/oriel-*/ >/dev/null
    "$python/python" -m wheel tags --remove --platform-tag "$(platform_tag "$folder/bundled")" "$root"/build/*-"$tag"-*.whl >/dev/null
    ls "$root"/build/*-"$tag"-*.whl
}
