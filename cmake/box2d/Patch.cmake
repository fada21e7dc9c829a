# All that Scree changes in Box2D 2.4.1, with the reasons.

# In the file `wanted`, replaces what matches a regular expression, which must be there.
function(scree_replace_in wanted pattern replacement)
  if(NOT name STREQUAL wanted)
    return()
  endif()
  string(REGEX REPLACE "${pattern}" "${replacement}" changed "${text}")
  if(changed STREQUAL text)
    message(FATAL_ERROR "${box2d_SOURCE_DIR} is not Box2D 2.4.1: ${name} lacks '${pattern}'")
  endif()
  set(text "${changed}" PARENT_SCOPE)
endfunction()

# Patches `text`, which holds the file `name`.
function(scree_patch_box2d name)
  # It is compiled inside a namespace, so our header includes the standard ones for it. Its own lie
  # together in the copy, and are named so that no other Box2D's can be found instead.
  string(REGEX REPLACE "#include <[a-z]+(\\.h)?>" "" text "${text}")
  string(REGEX REPLACE "#include \"[a-z0-9]+/" "#include \"" text "${text}")
  scree_replace_in(b2_settings.h "#ifdef B2_USER_SETTINGS" "#if 1")
  scree_replace_in(b2_settings.h "#include \"b2_user_settings.h\"" "")
  scree_replace_in(b2_api.h "#ifdef B2_SHARED" "#if 0")
  scree_replace_in(b2_settings.cpp "#define _CRT_SECURE_NO_WARNINGS" "")

  # The C library's sine and cosine differ from system to system.
  scree_replace_in(b2_math.h "s = sinf\\(angle\\);[ \t\r\n]*c = cosf\\(angle\\);" "b2SineAndCosine(angle, s, c);")

  # Joints that contradict each other give it NaNs, which Scree sorts out after the step.
  scree_replace_in(b2_common.h "b2Assert\\(A\\) assert\\(A\\)" "b2Assert(A) ((void)0)")

  # Worlds on different threads must share nothing that is written to: no statistics, and no table
  # that the first contact fills.
  scree_replace_in(b2_distance.cpp "\n[^\n]*b2_gjk[^\n]*" "")
  scree_replace_in(b2_time_of_impact.cpp "\n[^\n]*b2_toi[^\n]*" "")
  scree_replace_in(b2_contact.cpp "if \\(s_initialized == false\\)[^}]*}"
    "[[maybe_unused]] static const bool once = (InitializeRegisters(), true);")

  # It looks for each new pair among all of a body's contacts, and ragged bodies have thousands.
  scree_replace_in(b2_contact_manager.cpp "b2ContactEdge\\* edge = bodyB->GetContactList\\(\\);"
    "if (!b2IsNewPair(proxyA, proxyB)) return; b2ContactEdge* edge = nullptr;")

  # It steps along the tangent of a swing and then drops the velocity that leads outwards, which
  # takes a fifth of a pendulum's swing in 20 s. With this term it steps along the chord.
  set(curve "b2Vec2(m_userData.curveX, m_userData.curveY)")
  scree_replace_in(b2_revolute_joint.cpp "(b2Vec2 Cdot = )" "\\1${curve} + ")
  scree_replace_in(b2_distance_joint.cpp "(b2Dot\\(m_u, vpA - vpB)" "\\1 - ${curve}")

  # Building a tree for a few fixtures takes longer than a tick's searches of a plain list of them.
  scree_replace_in(b2_dynamic_tree.h "int32 m_insertionCount;" "\\0 bool m_flat = false; friend struct b2Internals;")
  scree_replace_in(b2_dynamic_tree.cpp "::(Insert|Remove)Leaf\\(int32 leaf\\)[\r\n]+{" "\\0 if (m_flat) return;")
  scree_replace_in(b2_dynamic_tree.h "::Query\\([^)]*\\) const[\r\n]+{" "\\0
    if (m_flat) {
        for (int32 id = 0; id < m_nodeCount; ++id) {
            const b2AABB& box = m_nodes[id].aabb;
            const bool apart = (box.lowerBound.x > aabb.upperBound.x) | (aabb.lowerBound.x > box.upperBound.x) |
                               (box.lowerBound.y > aabb.upperBound.y) | (aabb.lowerBound.y > box.upperBound.y);
            if (!apart && !callback->QueryCallback(id)) return;
        }
        return;
    }")

  # Scree builds a world in every tick, and needs what src/rigid/box2d/internals.hpp lists for that.
  foreach(header broad_phase contact world
      distance_joint mouse_joint prismatic_joint revolute_joint weld_joint wheel_joint)
    scree_replace_in(b2_${header}.h "(friend class b2(DynamicTree|ContactManager|Joint);)"
      "\\1 friend struct b2Internals;")
  endforeach()
  set(text "${text}" PARENT_SCOPE)
endfunction()
