# Writes OUTPUT, the man page of PROGRAM, from its own help and that of its commands, so that the two
# cannot disagree.

function(read_help result)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

get_filename_component(name ${PROGRAM} NAME)
string(TOUPPER ${name} title)
read_help(help)
set(page ".TH ${title} 1 \"\" \"Scree ${VERSION}\"\n.SH NAME\n${name} \\- part of the Scree pixel-physics engine\n")
string(APPEND page ".SH DESCRIPTION\n.nf\n${help}.fi\n")

string(REGEX MATCH "Subcommands:(\n  [^\n]+)+" commands "${help}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${commands}")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  read_help(help ${command})
  string(TOUPPER ${command} heading)
  string(APPEND page ".SH ${title} ${heading}\n.nf\n${help}.fi\n")
endforeach()
string(APPEND page ".SH SEE ALSO\nThe manual, in\n.IR share/doc/scree .\n")
file(WRITE ${OUTPUT} "${page}")
