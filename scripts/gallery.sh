# ./dev gallery. Sourced by ./dev.

# Draws docs/gallery/NAME.webp; the other arguments are those of `oriel render`. On a CPU, the gallery takes hours.
draw() {
    local picture="$root/build/gallery/$1.png"
    "$build/bin/oriel" render "${@:2}" --set antialiasing.samples=64 -o "$picture"
    cwebp -quiet -q 82 -sharp_yuv "$picture" -o "docs/gallery/$1.webp"
}

gallery() {
    build oriel
    cd "$root"
    mkdir -p build/gallery docs/gallery
    draw valley examples/valley.json --size 1600x900
    local small=(--size 800x450)
    draw dawn examples/valley.json "${small[@]}" --sun 5,340
    draw noon examples/valley.json "${small[@]}" --sun 50,215 --set fog.enabled=false
    draw dusk examples/valley.json "${small[@]}" --sun 2.5,200 --set exposure.compensation=-0.2
    draw interior-day examples/interior.json "${small[@]}"
    draw interior-night examples/interior.json "${small[@]}" --sun -10,250
    draw glass examples/glass.json "${small[@]}"
    for name in sea fog particles; do draw "$name" "examples/$name.json" "${small[@]}"; done
}
