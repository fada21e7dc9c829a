#include "scene3d/view/faces.hpp"

namespace scree::scene3d {

Faces::Faces(const Scene3d& scene3d, Of kind) {
    std::vector<Face> panes;
    for (std::size_t index = 0; index < scene3d.def().props.size(); ++index) {
        const Prop& prop = scene3d.def().props[index];
        if (prop.motion.has_value() != (kind == Of::Moving)) continue;
        const Model& model = *prop.model;
        const Transform transform = scene3d.transformOf(index);
        for (std::size_t i = 0; i < model.colors.size(); ++i) {
            Face face{.color = prop.color.value_or(model.colors[i]), .glows = prop.glows};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                face.corners[corner] =
                    apply(transform, model.vertices[model.indices[3 * i + corner]]);
                bounds_.add(face.corners[corner]);
            }
            (face.color.a < 255 ? panes : faces_).push_back(face);
        }
    }
    opaqueCount_ = faces_.size();
    faces_.insert(faces_.end(), panes.begin(), panes.end());
}

}  // namespace scree::scene3d
