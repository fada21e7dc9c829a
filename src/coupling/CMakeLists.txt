scree_add_room(coupling USES particles rigid SOURCES
  actors.cpp bodies.cpp body_events.cpp cell_edits.cpp
  body.cpp body_records.cpp coupling.cpp dynamics.cpp following.cpp freezing.cpp mesh_lines.cpp
  pixels.cpp sleep.cpp terrain_edges.cpp topology.cpp wading.cpp
  damage/blast.cpp damage/detonations.cpp damage/foundering.cpp damage/loose_terrain.cpp
  damage/splitting.cpp damage/wounds.cpp
  forces/bearing.cpp forces/buoyancy.cpp forces/chinks.cpp forces/currents.cpp forces/plugs.cpp
  forces/surroundings.cpp forces/vessels.cpp stamps/hull.cpp stamps/interior.cpp
  stamps/cargo.cpp stamps/compartments.cpp stamps/contents.cpp stamps/displacement.cpp stamps/shore.cpp
  stamps/stamp.cpp stamps/stamper.cpp stamps/swath.cpp stamps/wader.cpp)
