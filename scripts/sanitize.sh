# ./dev sanitize. Sourced by ./dev.

sanitize() {
    local quick=false kinds=() kind argument
    for argument in "$@"; do
        case $argument in
        --quick) quick=true ;;
        thread | address) kinds+=("$argument") ;;
        *) usage >&2 && exit 2 ;;
        esac
    done
    ((${#kinds[@]})) || kinds=(thread address)

    # The validation layer holds more locks at once than the check of lock order can follow.
    export TSAN_OPTIONS="halt_on_error=1 detect_deadlocks=0 suppressions='$root/scripts/thread-suppressions.txt'"
    export LSAN_OPTIONS="print_suppressions=0 suppressions='$root/scripts/leak-suppressions.txt'"
    for kind in "${kinds[@]}"; do
        build="$root/build/$kind"
        cmake_options=(-DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_FLAGS=-O1 -g1 -fsanitize=$kind")
        # ThreadSanitizer needs its own ranges of addresses, which some kernels' randomization takes.
        if $quick; then
            build test_live
            (cd "$root" && setarch -R "$build/bin/test_live" --gtest_brief=1 --gtest_filter='-Endurance.*')
        else
            build test_{base,scene,asset,gpu,render,engine,live}
            setarch -R ctest --test-dir "$build" --output-on-failure -R '^(base|scene|asset|gpu|render|engine|live)$'
        fi
    done
}
