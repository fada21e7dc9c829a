# Takes the source `sample` as Scree takes its dependencies, from ARCHIVE with the hash SHA256.
cmake_minimum_required(VERSION 3.25)
project(download LANGUAGES NONE)

include(../../../cmake/Sources.cmake)
scree_declare_source(sample URL ${ARCHIVE} SHA256 ${SHA256})
scree_find_source(sample)
file(COPY ${sample_SOURCE_DIR}/origin.txt DESTINATION ${PROJECT_BINARY_DIR})
