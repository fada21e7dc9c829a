#include "sandbox/ui/x11_scale.hpp"

#include <X11/Xlib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace scree::sandbox {

float x11Scale() {
    constexpr double kPlainDpi = 96;
    constexpr double kMillimetresPerInch = 25.4;
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) return 1;
    const int screen = XDefaultScreen(display);
    double dpi = XDisplayWidth(display, screen) * kMillimetresPerInch /
                 std::max(XDisplayWidthMM(display, screen), 1);
    constexpr const char* kKey = "Xft.dpi:";
    const char* resources = XResourceManagerString(display);
    if (const char* line = resources != nullptr ? std::strstr(resources, kKey) : nullptr) {
        dpi = std::strtod(line + std::strlen(kKey), nullptr);
    }
    XCloseDisplay(display);
    const double quarters = std::round(dpi / kPlainDpi * 4);
    return quarters >= 4 && quarters <= 16 ? static_cast<float>(quarters / 4) : 1;
}

}  // namespace scree::sandbox
