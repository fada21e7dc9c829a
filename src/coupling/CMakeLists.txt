scree_add_room(coupling USES particles rigid SOURCES
  actors.cpp bodies.cpp body_events.cpp cell_edits.cpp
  body.cpp body_records.cpp coupling.cpp dynamics.cpp following.cpp freezing.cpp mesh_lines.cpp
  pixels.cpp sleep.cpp terrain_edges.cpp
  damage/blast.cpp damage/detonations.cpp damage/foundering.cpp damage/loose_terrain.cpp
  damage/splitting.cpp damage/wounds.cpp
  forces/bearing.cpp forces/buoyancy.cpp forces/currents.cpp forces/surroundings.cpp
  stamps/cargo.cpp stamps/displacement.cpp stamps/shore.cpp stamps/stamp.cpp stamps/stamper.cpp)
