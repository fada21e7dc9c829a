#include "geometry/tessellation.hpp"

#include <array>
#include <memory>
#include <new>

#include <GL/glu.h>

#include "geometry/ears.hpp"

namespace scree::geometry {
namespace {

/// Among many holes, cuts leave long needles that take longer to mend than a sweep takes.
constexpr std::size_t kMostLoopsCut = 64;

struct Sweep {
    Tessellation& result;
    bool outOfMemory = false;
};

void GLAPIENTRY onVertex(void* vertex, void* context) {
    Tessellation& result = static_cast<Sweep*>(context)->result;
    result.corners.push_back(static_cast<int>(static_cast<Point*>(vertex) - result.points.data()));
}

/// Listening for edge flags makes GLU give separate triangles instead of fans and strips.
void GLAPIENTRY onEdgeFlag(GLboolean /*onBoundary*/) {}

/// Loops that do not cross can cause no other error.
void GLAPIENTRY onError(GLenum error, void* context) {
    if (error == GLU_OUT_OF_MEMORY) static_cast<Sweep*>(context)->outOfMemory = true;
}

void sweep(const recycled::Vector<recycled::Vector<int>>& loops, Tessellation& result) {
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(),
                                                                         gluDeleteTess);
    GLUtesselator* tess = owner.get();
    if (tess == nullptr) throw std::bad_alloc();
    using Callback = void(GLAPIENTRY*)();
    gluTessCallback(tess, GLU_TESS_VERTEX_DATA, reinterpret_cast<Callback>(onVertex));
    gluTessCallback(tess, GLU_TESS_EDGE_FLAG, reinterpret_cast<Callback>(onEdgeFlag));
    gluTessCallback(tess, GLU_TESS_ERROR_DATA, reinterpret_cast<Callback>(onError));
    gluTessNormal(tess, 0, 0, 1);

    Sweep context{result};
    gluTessBeginPolygon(tess, &context);
    for (const recycled::Vector<int>& loop : loops) {
        gluTessBeginContour(tess);
        for (const int index : loop) {
            Point& point = result.points[index];
            std::array<GLdouble, 3> position{static_cast<GLdouble>(point.x),
                                             static_cast<GLdouble>(point.y), 0};
            gluTessVertex(tess, position.data(), &point);
        }
        gluTessEndContour(tess);
    }
    gluTessEndPolygon(tess);
    if (context.outOfMemory) throw std::bad_alloc();
}

}  // namespace

Tessellation tessellate(const recycled::Vector<Loop>& loops, bool apart) {
    Tessellation result;
    if (loops.empty()) return result;
    for (const Loop& loop : loops) {
        result.points.insert(result.points.end(), loop.begin(), loop.end());
    }
    // Room for the most triangles there can be, so that no callback throws through C.
    result.corners.reserve(3 * (result.points.size() + 2 * loops.size()));

    // GLU allocates several blocks for each vertex, so it gets only what holes make difficult.
    const recycled::Vector<recycled::Vector<int>> rest =
        clipEars(loops, apart && loops.size() <= kMostLoopsCut, result);
    if (!rest.empty()) sweep(rest, result);
    return result;
}

}  // namespace scree::geometry
