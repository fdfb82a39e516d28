find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(indicators REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Apart from the program, so that tests can point it at a made-up machine.
add_library(oriel_driver_check STATIC driver_check.cpp)
target_include_directories(oriel_driver_check PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(oriel_driver_check PRIVATE fmt::fmt)

add_executable(oriel bake.cpp bench.cpp camera_path.cpp doctor.cpp edit.cpp info.cpp interruption.cpp main.cpp model_listing.cpp
                     progress.cpp render.cpp report.cpp sequence_exposure.cpp shoot.cpp sun.cpp)
oriel_unity(oriel)
target_link_libraries(oriel PRIVATE oriel::oriel oriel_bench oriel_driver_check CLI11::CLI11 fmt::fmt
                                    indicators::indicators nlohmann_json::nlohmann_json Threads::Threads)
