scree_add_room(bodies USES particles rigid SOURCES
  actors.cpp bodies.cpp body.cpp body_events.cpp body_records.cpp dynamics.cpp following.cpp
  joining.cpp mesh_lines.cpp pixels.cpp sleep.cpp terrain_edges.cpp topology.cpp wading.cpp
  forces/bearing.cpp forces/buoyancy.cpp forces/chinks.cpp forces/foundering.cpp
  forces/plugs.cpp forces/floaters.cpp forces/surroundings.cpp forces/vessels.cpp
  stamps/cargo.cpp stamps/compartments.cpp stamps/contents.cpp stamps/displacement.cpp
  stamps/fixing.cpp stamps/hull.cpp stamps/interior.cpp stamps/shore.cpp stamps/stamp.cpp
  stamps/stamper.cpp stamps/swath.cpp stamps/wader.cpp)
