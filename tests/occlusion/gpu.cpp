#include "occlusion/gpu.hpp"

#include <stdexcept>

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

namespace scree::occlusion::test {
namespace {

void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

void attach(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    std::array<char, 4096> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    require(compiled != 0 && log[0] == 0, log.data());
    glAttachShader(program, shader);
}

GLuint make(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

}  // namespace

Gpu::Gpu() : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
    require(eglInitialize(display_, nullptr, nullptr) != 0 && eglBindAPI(EGL_OPENGL_API) != 0,
            "there is no surfaceless EGL here; scripts/setup --test installs Mesa's");
    const std::array<EGLint, 5> wanted = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                          3, EGL_NONE};
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
    require(context_ != nullptr && eglMakeCurrent(display_, nullptr, nullptr, context_) != 0,
            "EGL gave no OpenGL 3.3 context");
    renderer_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));

    // Nothing is drawn into it, but GL runs no shader without a framebuffer.
    const GLuint pixel = make(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, pixel);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, make(glGenFramebuffers));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
    glEnable(GL_RASTERIZER_DISCARD);

    glBindVertexArray(make(glGenVertexArrays));
    glBindBuffer(GL_ARRAY_BUFFER, make(glGenBuffers));
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make(glGenBuffers));
    for (const GLuint attribute : {0U, 1U}) {
        glEnableVertexAttribArray(attribute);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(attribute * sizeof(Vec4));
        glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(Input), offset);
    }
    glBindTexture(GL_TEXTURE_2D, make(glGenTextures));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Gpu::~Gpu() {
    eglMakeCurrent(display_, nullptr, nullptr, nullptr);
    eglDestroyContext(display_, context_);
    // The display stays open: unloading the driver would show its own tables as leaks.
}

void Gpu::useShader(const std::string& version, const std::string& source) {
    program_ = glCreateProgram();
    attach(program_, GL_VERTEX_SHADER, "#version " + version + "\n" + source);
    attach(program_, GL_FRAGMENT_SHADER, "#version " + version + "\nvoid main() {}\n");
    const std::array<const char*, 3> outputs = {"first", "second", "third"};
    glTransformFeedbackVaryings(program_, outputs.size(), outputs.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program_);
    GLint linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    require(linked != 0, "the shader did not link");
}

std::vector<Gpu::Output> Gpu::run(const MapTexture& texture,
                                  const std::vector<Input>& inputs) const {
    std::vector<Output> outputs(inputs.size());
    const auto outputBytes = static_cast<GLsizeiptr>(outputs.size() * sizeof(Output));
    glUseProgram(program_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, texture.width, texture.height, 0, GL_RGBA, GL_FLOAT,
                 texture.rgba.data());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(inputs.size() * sizeof(Input)),
                 inputs.data(), GL_STREAM_DRAW);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, outputBytes, nullptr, GL_STREAM_READ);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(inputs.size()));
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, outputBytes, outputs.data());
    const GLenum error = glGetError();
    require(error == GL_NO_ERROR, "GL error " + std::to_string(error));
    return outputs;
}

}  // namespace scree::occlusion::test
