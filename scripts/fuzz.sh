# ./dev fuzz. Sourced by ./dev.

fuzz() {
    local seconds=${1:-60} parsers=("${@:2}") checks=address,undefined,float-cast-overflow parser status=0
    [[ $seconds =~ ^[1-9][0-9]*$ ]] || { usage >&2 && exit 2; }
    ((${#parsers[@]})) || parsers=(gltf baked scene graph radiance ktx2 heightmap cube obj stl ply collada fbx urdf)
    build="$root/build/fuzz"
    prefix=$(environment environment.yml)
    cmake_options=(-DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_COMPILER=$(environment environment-fuzz.yml)/bin/clang++"
        "-DCMAKE_CXX_FLAGS=--gcc-toolchain=$prefix -O1 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,$checks -fno-sanitize-recover=all")
    build fuzzer

    cd "$root"
    for parser in "${parsers[@]}"; do
        mkdir -p "$build/corpus/$parser" "$build/findings"
        echo "$parser" >&2
        ORIEL_PARSER=$parser ORIEL_CORPUS="$build/corpus/$parser" UBSAN_OPTIONS=print_stacktrace=1 \
            "$build/bin/fuzzer" "$build/corpus/$parser" -max_total_time="$seconds" -timeout=20 -max_len=32768 -len_control=0 \
            -detect_leaks=0 -artifact_prefix="$build/findings/$parser-" -print_final_stats=1 2>"$build/$parser.log" ||
            { status=1 && tail -n 60 "$build/$parser.log" >&2; }
        grep -h 'number_of_executed_units' "$build/$parser.log" >&2 || true
    done
    return $status
}
