#include "cli/output_set.hpp"

#include <utility>

#include "imaging/png_encoder.hpp"

namespace scree::cli {

Status checkSparesInputs(const OutputPaths& outputs,
                         std::span<const std::filesystem::path> inputs) {
    for (const std::filesystem::path& output : outputs.files()) {
        for (const std::filesystem::path& input : inputs) {
            std::error_code missing;
            if (std::filesystem::equivalent(output, input, missing))
                return Error{output.string() + ": this output would overwrite a file of the scene"};
        }
    }
    return {};
}

Status OutputSet::open(const std::vector<std::filesystem::path>& paths,
                       const std::optional<std::filesystem::path>& gif,
                       TemporaryFiles& temporaries) {
    for (const std::filesystem::path& path : paths) {
        Result<OutputFile> opened = OutputFile::open(path, temporaries);
        if (!opened) return opened.error();
        files_.emplace(path, std::move(*opened));
    }
    if (gif) {
        gif_.emplace(
            [&film = file(*gif)](std::span<const std::byte> bytes) { return film.write(bytes); });
    }
    return {};
}

Status OutputSet::writePng(const std::filesystem::path& path, const imaging::Picture& picture) {
    const Result<std::vector<std::byte>> bytes = imaging::encodePng(picture);
    if (!bytes) return Error{path.string() + ": " + bytes.error().message};
    return file(path).write(*bytes);
}

Status OutputSet::addFrame(imaging::Picture picture, double seconds) {
    return gif_.value().add(std::move(picture), seconds);
}

Status OutputSet::close() {
    if (gif_) {
        if (Status finished = gif_->finish(); !finished) return finished;
    }
    for (auto& [path, opened] : files_) {
        if (Status closed = opened.close(); !closed) return closed;
    }
    return {};
}

}  // namespace scree::cli
