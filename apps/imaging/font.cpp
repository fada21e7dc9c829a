#include "imaging/font.hpp"

#include <array>

namespace scree::imaging {
namespace {

constexpr int kGlyphWidth = 3;
constexpr int kAdvance = kGlyphWidth + 1;

constexpr std::u32string_view kCharacters = U"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-+./°";
/// One octal digit for each row, from the top; its highest bit is the left dot.
constexpr std::array<int, kCharacters.size()> kGlyphs{
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717, 025755,
    065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447,
    057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775,
    055255, 055222, 071247, 000700, 002720, 000002, 011244, 025200};

void drawGlyph(Image& image, Point corner, int glyph, int dot, Color color) {
    constexpr int kDots = kGlyphWidth * kTextHeight;
    for (int i = 0; i < kDots; ++i) {
        if ((glyph >> (kDots - 1 - i) & 1) == 0) continue;
        paint(image, {corner.x + i % kGlyphWidth * dot, corner.y + i / kGlyphWidth * dot, dot, dot},
              color);
    }
}

}  // namespace

int textWidth(std::u32string_view text) {
    return text.empty() ? 0 : static_cast<int>(text.size()) * kAdvance - 1;
}

void drawText(Image& image, Point corner, std::u32string_view text, int dot, Color color) {
    for (const char32_t character : text) {
        const std::size_t index = kCharacters.find(character);
        if (index != std::u32string_view::npos)
            drawGlyph(image, corner, kGlyphs[index], dot, color);
        corner.x += kAdvance * dot;
    }
}

}  // namespace scree::imaging
