# cmake -DROOT=FOLDER -DFILES=LIST -DOUTPUT=FILE -P embed_sources.cmake: defines oriel::shaders::sources.
set(text "#include \"sources.h\"\nstatic constexpr oriel::gpu::ShaderSource files[] = {\n")
foreach(file IN LISTS FILES)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE path)
    file(READ ${file} content)
    string(APPEND text "{\"${path}\", R\"source(${content})source\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}};\nconst oriel::gpu::ShaderSources oriel::shaders::sources = files;\n")
