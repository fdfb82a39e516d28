find_package(fmt REQUIRED)

oriel_layer(bench)
target_link_libraries(oriel_bench PUBLIC oriel::oriel PRIVATE fmt::fmt)
