// The solver's passes over whole levels. See SolverKernels, and scalar_reals.hpp for how this file
// is used.

inline void applyPages(const Level& level, const float* values, float* product) {
    const float* diagonal = level.diagonal.data();
    const float* toNext = level.toNext.data();
    const float* toBelow = level.toBelow.data();
    const int stride = level.side;
    for (int at = level.first(), end = level.paddedEnd(); at < end; at += kWidth) {
        write(read(diagonal + at) * read(values + at) - read(toNext + at) * read(values + at + 1) -
                  read(toNext + at - 1) * read(values + at - 1) -
                  read(toBelow + at) * read(values + at + stride) -
                  read(toBelow + at - stride) * read(values + at - stride),
              product + at);
    }
}

inline void startCorrection(Level& level) {
    const float* residual = level.residual.data();
    const float* relaxation = level.relaxation.data();
    float* correction = level.correction.data();
    for (int at = level.first(), end = level.paddedEnd(); at < end; at += kWidth)
        write(read(residual + at) * read(relaxation + at), correction + at);
}

inline void relax(Level& level) {
    const float* residual = level.residual.data();
    const float* relaxation = level.relaxation.data();
    const float* product = level.scratch.data();
    float* correction = level.correction.data();
    for (int at = level.first(), end = level.paddedEnd(); at < end; at += kWidth) {
        write(read(correction + at) +
                  (read(residual + at) - read(product + at)) * read(relaxation + at),
              correction + at);
    }
}

inline void combine(const Level& level, float scale, const float* scaled, const float* added,
                    float* sum) {
    for (int at = level.first(), end = level.paddedEnd(); at < end; at += kWidth)
        write(scale * read(scaled + at) + read(added + at), sum + at);
}

/// It keeps the same running sums at any width, and so gives the same result.
inline float dotProduct(const Level& level, const float* a, const float* b) {
    std::array<float, Level::kPadding> sums{};
    for (int at = level.first(), end = level.paddedEnd(); at < end; at += Level::kPadding) {
        for (int lane = 0; lane < Level::kPadding; lane += kWidth)
            write(read(&sums[lane]) + read(a + at + lane) * read(b + at + lane), &sums[lane]);
    }
    float total = 0;
    for (const float sum : sums) total += sum;
    return total;
}

inline SolverKernels solverKernels() {
    return {applyPages, startCorrection, relax, combine, dotProduct};
}
