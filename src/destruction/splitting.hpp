// Turns a body whose pixels have changed into the bodies that they now make.
#pragma once

#include "bodies/stamps/stamper.hpp"
#include "geometry/components.hpp"

namespace scree {

class Splitter {
public:
    Splitter(Workspace& space, Stamper& stamper) : space_(space), stamper_(stamper) {}

    /// Makes a body of pixels that are in no other place. It lies where they were drawn, and takes
    /// all else from `def`. Its largest piece stays a body, however small.
    void create(BodyId id, Pixels pixels, const BodyDef& def = {});
    /// The stamp must show no pixel that has gone. If the largest piece still reaches every side of
    /// the box, it keeps its stamp, whose remaking is most of the cost. The body may be gone
    /// afterwards.
    void split(Body& body);
    /// Splits the damaged bodies whose time has come, as far as a tick's budget goes.
    void splitDamaged();
    /// Breaks up the brittle parts of a body, if this tick's impact was too hard for them.
    void shatterIfStruck(Body& body);

private:
    /// Pieces fly away from a point, besides moving as the whole did.
    struct Burst {
        Vec2 from;
        double speed;
    };
    /// What a body was before it split.
    struct Whole {
        Pixels pixels;
        Components parts;
        Frame frame;
        Frame stamped;
        Motion motion;
        Vec2 centre;
        Vec2 origin;
        Burst burst;

        Vec2 velocityAt(Vec2 point) const {
            return motion.velocityAt(point - motion.position) +
                   unit(point - burst.from) * burst.speed;
        }
    };
    struct Piece {
        Rect box;
        Body* body = nullptr;  ///< Null if it crumbles.
    };

    void divide(Body& body, Components parts, int smallestKept, Burst burst, bool inPlace = false);
    Body& addPieceOf(const Body& body, int size);
    void cutOut(const Whole& whole, int part, const Piece& piece);
    /// Takes the other parts out of a body that keeps its pixels and its stamp.
    void trim(const Whole& whole, int kept, Body& body);
    void shapePiece(const Whole& whole, const Piece& piece);
    void report(BodyId id, const Whole& whole, const std::vector<Piece>& pieces);
    void crumble(Whole& whole, const std::vector<Piece>& pieces);
    void handOver(JointId id, BodyId from, const Whole& whole, const std::vector<Piece>& pieces);

    Workspace& space_;
    Stamper& stamper_;
};

}  // namespace scree
