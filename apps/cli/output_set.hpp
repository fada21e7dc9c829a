#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "cli/options.hpp"
#include "cli/output_file.hpp"
#include "imaging/gif_writer.hpp"

namespace scree::cli {

/// Fails if an output is one of the files that the scene has read.
Status checkSparesInputs(const OutputPaths& outputs, std::span<const std::filesystem::path> inputs);

/// The open files of one run, of either command.
class OutputSet {
public:
    /// `gif`, if there is one, is among `paths`.
    Status open(const std::vector<std::filesystem::path>& paths,
                const std::optional<std::filesystem::path>& gif, TemporaryFiles& temporaries);

    OutputFile& file(const std::filesystem::path& path) { return files_.at(path); }
    Status writePng(const std::filesystem::path& path, const imaging::Picture& picture);
    /// Call this only if a GIF was opened.
    Status addFrame(imaging::Picture picture, double seconds);

    /// Completes the GIF, and closes every file.
    Status close();

private:
    std::map<std::filesystem::path, OutputFile> files_;
    std::optional<imaging::GifWriter> gif_;
};

}  // namespace scree::cli
