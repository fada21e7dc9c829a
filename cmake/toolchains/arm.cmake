# Linux on 64-bit ARM, with Debian's cross compiler. Tests run under QEMU.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# SCREE_ARM_X11 is a folder of that machine's X11 packages, which scripts/cross unpacks.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SCREE_ARM_X11)
set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu ${SCREE_ARM_X11})
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${SCREE_ARM_X11}/usr/lib/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} /usr/aarch64-linux-gnu/lib/pkgconfig)
