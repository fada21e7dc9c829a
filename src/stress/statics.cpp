#include "stress/statics.hpp"

#include <algorithm>

namespace scree {
namespace {

struct Matrix {
    std::array<std::array<double, 3>, 3> rows{};

    Matrix operator*(const Matrix& right) const {
        Matrix product;
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                for (int inner = 0; inner < 3; ++inner)
                    product.rows[row][column] += rows[row][inner] * right.rows[inner][column];
            }
        }
        return product;
    }
    Wrench operator*(const Wrench& right) const {
        const auto row = [&](int index) {
            return rows[index][0] * right.force.x + rows[index][1] * right.force.y +
                   rows[index][2] * right.moment;
        };
        return {{row(0), row(1)}, row(2)};
    }
    Loading operator*(const Loading& right) const {
        return {*this * right.own, *this * right.borne};
    }

    void add(const Matrix& other, double factor) {
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column)
                rows[row][column] += other.rows[row][column] * factor;
        }
    }
    Matrix transposed() const {
        Matrix turned;
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) turned.rows[row][column] = rows[column][row];
        }
        return turned;
    }
    /// It is zero if rounding has left the matrix singular, which pins the block.
    Matrix inverse() const {
        Matrix adjugate;
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                const auto at = [&](int down, int across) {
                    return rows[(row + down) % 3][(column + across) % 3];
                };
                adjugate.rows[column][row] = at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
            }
        }
        double determinant = 0;
        for (int column = 0; column < 3; ++column)
            determinant += rows[0][column] * adjugate.rows[column][0];
        Matrix result;
        if (determinant > 0) result.add(adjugate, 1 / determinant);
        return result;
    }
};

/// The force on a block that holds a spring at `arm`, when one that holds it at `other` shifts.
Matrix stiffness(Vec2 arm, Vec2 other, double turning) {
    return {{{{1, 0, -other.y}, {0, 1, other.x}, {-arm.y, arm.x, dot(arm, other) + turning}}}};
}

/// A block's row of the stiffness matrix.
struct Equation {
    struct Term {
        int block;
        Matrix matrix;
    };

    Matrix& termOf(int block) {
        const auto found = std::ranges::find(terms, block, &Term::block);
        return found != terms.end() ? found->matrix : terms.emplace_back(Term{block, {}}).matrix;
    }

    Matrix diagonal;  ///< Once it is eliminated, this is the inverse.
    recycled::Vector<Term> terms;
    bool eliminated = false;
};

void eliminate(int block, std::span<Equation> equations, std::span<Loading> loads) {
    Equation& own = equations[block];
    own.eliminated = true;
    own.diagonal = own.diagonal.inverse();
    for (const auto& [neighbour, coupling] : own.terms) {
        Equation& other = equations[neighbour];
        std::erase_if(other.terms, [&](const Equation::Term& term) { return term.block == block; });
        const Matrix factor = coupling.transposed() * own.diagonal;
        loads[neighbour] = loads[neighbour] + factor * loads[block] * -1;
        for (const auto& [third, matrix] : own.terms)
            (third == neighbour ? other.diagonal : other.termOf(third)).add(factor * matrix, -1);
    }
}

}  // namespace

Loading BlockSpring::pull(std::span<const Loading> shifts) const {
    Loading stretch;
    for (const int end : {0, 1}) {
        if (blocks[end] == kGroundBlock) continue;
        const auto moved = [&](const Wrench& shift) {
            return Wrench{shift.force + tangent(arms[end]) * shift.moment, shift.moment * turning};
        };
        const Loading& shift = shifts[blocks[end]];
        stretch = stretch + Loading{moved(shift.own), moved(shift.borne)} * (end == 0 ? -1 : 1);
    }
    return stretch;
}

void solveStatics(std::span<const BlockSpring> springs, std::span<Loading> loads) {
    recycled::Vector<Equation> equations(loads.size());
    for (const auto& [blocks, arms, turning] : springs) {
        for (const int end : {0, 1}) {
            if (blocks[end] == kGroundBlock) continue;
            Equation& equation = equations[blocks[end]];
            equation.diagonal.add(stiffness(arms[end], arms[end], turning), 1);
            if (blocks[1 - end] != kGroundBlock)
                equation.termOf(blocks[1 - end])
                    .add(stiffness(arms[end], arms[1 - end], turning), -1);
        }
    }

    // A heap of degrees and blocks. An entry is stale if its block's degree has changed since.
    recycled::Vector<std::pair<std::size_t, int>> heap;
    const auto offer = [&](int block) {
        heap.emplace_back(equations[block].terms.size(), block);
        std::ranges::push_heap(heap, std::greater());
    };
    for (int block = 0; block < std::ssize(loads); ++block) offer(block);
    recycled::Vector<int> order;
    while (!heap.empty()) {
        std::ranges::pop_heap(heap, std::greater());
        const auto [degree, block] = heap.back();
        heap.pop_back();
        if (equations[block].eliminated || equations[block].terms.size() != degree) continue;
        eliminate(block, equations, loads);
        order.push_back(block);
        for (const Equation::Term& term : equations[block].terms) offer(term.block);
    }

    std::ranges::reverse(order);
    for (const int block : order) {
        Loading rest = loads[block];
        for (const auto& [other, matrix] : equations[block].terms)
            rest = rest + matrix * loads[other] * -1;
        loads[block] = equations[block].diagonal * rest;
    }
}

}  // namespace scree
