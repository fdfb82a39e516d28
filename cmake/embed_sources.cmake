# cmake -DROOT=FOLDER -DFILES=LIST -DOUTPUT=FILE -P embed_sources.cmake: defines oriel::shaders::sources.
# The literals carry their lengths, since counting that many characters is over the compiler's limit for constexpr.
set(text "#include \"sources.h\"\nusing namespace std::literals;\nstatic constexpr oriel::gpu::ShaderSource files[] = {\n")
foreach(file IN LISTS FILES)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE path)
    file(READ ${file} content)
    string(APPEND text "{\"${path}\", R\"source(${content})source\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}};\nconst oriel::gpu::ShaderSources oriel::shaders::sources = files;\n")
