#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "cli/output_file.hpp"
#include "imaging/gif_writer.hpp"

namespace scree::cli {

/// The open files of one run, of either command.
class OutputSet {
public:
    /// `gif`, if there is one, is among `paths`.
    Status open(const std::vector<std::filesystem::path>& paths,
                const std::optional<std::filesystem::path>& gif, TemporaryFiles& temporaries);

    OutputFile& file(const std::filesystem::path& path) { return files_.at(path); }
    Status writePng(const std::filesystem::path& path, const imaging::Picture& picture);
    /// Only if there is a GIF.
    Status addFrame(imaging::Picture picture, double seconds);

    /// Completes the GIF, and closes every file.
    Status close();

private:
    std::map<std::filesystem::path, OutputFile> files_;
    std::optional<imaging::GifWriter> gif_;
};

}  // namespace scree::cli
