scree_add_room(characters USES bodies SOURCES
  body_contacts.cpp character.cpp character_records.cpp characters.cpp easing.cpp mover.cpp
  obstacles.cpp senses.cpp)
