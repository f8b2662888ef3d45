/* What glTF's reader and writer share: mostly numbers from OpenGL. */
#ifndef CORBEL_IO_GLTF_NUMBERS_H
#define CORBEL_IO_GLTF_NUMBERS_H

#define GLTF_INSTANCING "EXT_mesh_gpu_instancing"

enum gl_mode {
    GL_POINTS,
    GL_LINES,
    GL_LINE_LOOP,
    GL_LINE_STRIP,
    GL_TRIANGLES,
    GL_TRIANGLE_STRIP,
    GL_TRIANGLE_FAN
};

enum gl_component {
    GL_BYTE = 5120,
    GL_UNSIGNED_BYTE = 5121,
    GL_SHORT = 5122,
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126
};

enum gl_target { GL_ARRAY_BUFFER = 34962, GL_ELEMENT_ARRAY_BUFFER = 34963 };

#endif
