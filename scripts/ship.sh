# ./dev ship. Sourced by ./dev. Each ship_WAY runs in an empty folder outside the checkout, and leaves picture.png there.

# Runs a program as a stranger would: with none of the environment's variables, and a home of its own. An archive and a
# wheel bring no driver, so the environment's lavapipe stands for the machine's.
as_stranger() {
    env -i HOME="$PWD" PATH=/usr/bin:/bin VK_ADD_DRIVER_FILES="$prefix/share/vulkan/icd.d" "$@"
}

ship_archive() {
    local archive
    archive=$(package)
    tar -xf "$archive"
    as_stranger oriel/bin/oriel render oriel/share/oriel/examples/still-life.json --size 480x270 -o picture.png
}

build_first_picture() {
    cmake -S "$1" -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix;$prefix" --log-level=WARNING \
        -DCMAKE_CXX_COMPILER="$prefix/bin/x86_64-conda-linux-gnu-g++" "${@:2}" >&2
    cmake --build build -j "$(nproc)" --target example_first_picture >&2
    as_stranger "$(find build -type f -name example_first_picture)"
    mv first-picture.png picture.png
}

ship_install() {
    build oriel oriel-editor
    cmake --install "$build" --prefix prefix >/dev/null
    cp -r "$root/examples/first_picture" .
    build_first_picture first_picture
}

ship_fetch() {
    cp -r "$root/examples/first_picture" .
    cat >CMakeLists.txt <<TEXT
cmake_minimum_required(VERSION 3.29)
project(host LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(oriel GIT_REPOSITORY [[file://$root]] GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(oriel)
add_subdirectory(first_picture)
TEXT
    # ccache cannot follow a scan for modules.
    build_first_picture . -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_SCAN_FOR_MODULES=OFF
}

# Another C++ runtime has set up its locale first, as in a process that uses NumPy's or PyTorch's own wheels.
draw_from_python() {
    cp "$root/examples/still-life.json" .
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\200\200\200\201\200\200\200\201' >sky.hdr
    as_stranger PYTHONPATH=packages "$python/python" -c '
import ctypes
ctypes.CDLL("libstdc++.so.6")._ZNSt6locale7classicEv()
import oriel
oriel.Scene().set_environment("sky.hdr")
oriel.render(oriel.Scene.load("still-life.json"), size=(480, 270), device="cpu").save("picture.png")

# The process must be able to end while a daemon thread is in a call.
import threading
threading.Thread(target=lambda: list(iter(oriel.Mesh.sphere, None)), daemon=True).start()
threading.Event().wait(0.2)'
}

ship_wheel() {
    local file
    file=$(wheel)
    pip_in_environment install --target packages "$file"
    draw_from_python
}

# With the checkout's layout, so that ccache knows the objects.
ship_pip() {
    TMPDIR=$PWD CCACHE_BASEDIR=$PWD pip_in_environment install --target packages -C build-dir=build/release \
        "git+file://${root// /%20}"
    draw_from_python
}

check_picture() {
    "$python/python" -c '
from PIL import Image
picture = Image.open("picture.png")
assert picture.size == (480, 270) and len(picture.getcolors(480 * 270)) > 500, "the picture is not one of a scene"'
}

ship() {
    local ways=("$@") way
    (($#)) || ways=(archive install fetch wheel pip)
    for way in "${ways[@]}"; do
        declare -F "ship_$way" >/dev/null || { usage >&2 && exit 2; }
    done
    configure_python
    for way in "${ways[@]}"; do
        (
            scratch=$(mktemp -d)
            trap 'rm -rf "$scratch"' EXIT
            cd "$scratch"
            "ship_$way"
            check_picture
        )
        echo "$way: works"
    done
}
