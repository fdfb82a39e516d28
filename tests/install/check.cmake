# Installs the build into a scratch folder, then builds and runs the first example against nothing but that.
set(scratch ${BUILD}/install-test)
file(REMOVE_RECURSE ${scratch})
file(COPY ${SOURCE}/examples/first_picture DESTINATION ${scratch})

function(run)
    execute_process(COMMAND ${ARGV} WORKING_DIRECTORY ${scratch} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/prefix)
run(${scratch}/prefix/bin/oriel --version)
file(WRITE ${scratch}/settings.cmake "
set(CMAKE_PREFIX_PATH [[${scratch}/prefix;${PREFIXES}]] CACHE STRING [[]])
set(CMAKE_CXX_COMPILER [[${COMPILER}]] CACHE FILEPATH [[]])
set(CMAKE_CXX_FLAGS [[${FLAGS}]] CACHE STRING [[]])")
run(${CMAKE_COMMAND} -S first_picture -B build -G ${GENERATOR} -C settings.cmake)
run(${CMAKE_COMMAND} --build build)
run(${scratch}/build/example_first_picture)

file(READ ${scratch}/first-picture.png header LIMIT 24 HEX)
if(NOT header MATCHES "^89504e47.*000001e00000010e$")
    message(FATAL_ERROR "the example did not write a PNG of 480x270")
endif()
file(REMOVE_RECURSE ${scratch})
