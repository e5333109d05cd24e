function(damier_json_text variable text)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" text "${text}")
  string(REGEX REPLACE "[\t\r\n]+" " " text "${text}")
  set(${variable} "\"${text}\"" PARENT_SCOPE)
endfunction()

# damier_add_page(TARGET HEADER my_game.hpp GAME "MyGame{}" [TITLE "My game"] [ABOUT "Its rules."]
#                 [NAME my_game] [WEIGHTS FILE] [BOOK FILE] [TABLE FILE])
#
# Builds a folder of static files, TARGET, that plays a game in a browser. GAME is C++ for a game, or
# for its damier::Program. NAME stands in its records; by default it is the header's.
# A page of several games takes MODULES NAME HEADER GAME ... and MENU FILE.json; its WEIGHTS, BOOK
# and TABLE are then lists of NAME FILE.
function(damier_add_page target)
  cmake_parse_arguments(PARSE_ARGV 1 page "" "HEADER;GAME;TITLE;ABOUT;NAME;MENU" "MODULES;WEIGHTS;BOOK;TABLE")
  get_property(sources GLOBAL PROPERTY DAMIER_PAGE_SOURCES)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target})
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${target}-work)

  if(page_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "damier_add_page does not understand: ${page_UNPARSED_ARGUMENTS}")
  endif()

  find_program(DAMIER_EMXX em++ HINTS $ENV{EMSDK}/upstream/emscripten)
  if(NOT DAMIER_EMXX)
    message(FATAL_ERROR "damier_add_page needs Emscripten 4 (https://emscripten.org): "
      "put em++ on the PATH, or set DAMIER_EMXX")
  endif()
  # Emscripten's own Python, Clang and Node.js may lie beside it.
  get_filename_component(tools ${DAMIER_EMXX} DIRECTORY)
  set(run)
  if(CMAKE_HOST_UNIX)
    set(run ${CMAKE_COMMAND} -E env "PATH=${tools}:$ENV{PATH}")
  endif()

  if(page_MODULES)
    configure_file(${page_MENU} ${folder}/games.json @ONLY)
  elseif(page_HEADER AND page_GAME)
    if(NOT page_NAME)
      get_filename_component(page_NAME ${page_HEADER} NAME_WE)
    endif()
    if(NOT page_TITLE)
      set(page_TITLE ${page_NAME})
    endif()
    # A type's name stands for its default value.
    string(REGEX REPLACE "([^})])$" "\\1{}" page_GAME "${page_GAME}")
    set(page_MODULES ${page_NAME} ${page_HEADER} "${page_GAME}")
    foreach(kind WEIGHTS BOOK TABLE)
      if(page_${kind})
        list(PREPEND page_${kind} ${page_NAME})
      endif()
    endforeach()
    damier_json_text(name "${page_NAME}")
    damier_json_text(title "${page_TITLE}")
    damier_json_text(about "${page_ABOUT}")
    file(WRITE ${folder}/games.json "[{\"id\": ${name}, \"module\": ${name}, "
      "\"title\": [${title}, ${title}], \"about\": [${about}, ${about}]}]\n")
  else()
    message(FATAL_ERROR "damier_add_page needs HEADER and GAME")
  endif()

  set(includes "-I$<JOIN:$<TARGET_PROPERTY:damier::damier,INTERFACE_INCLUDE_DIRECTORIES>,;-I>")
  set(compile ${run} ${DAMIER_EMXX} -std=c++20 -DNDEBUG -msimd128 -fwasm-exceptions ${DAMIER_PAGE_FLAGS})
  file(CONFIGURE OUTPUT ${work}/common/service.cpp CONTENT
    "#define DAMIER_PAGE_SERVICE\n#include <damier/web/detail/service.hpp>\n")
  set(service ${work}/common/service.o)
  add_custom_command(OUTPUT ${service}
    COMMAND ${compile} -Oz "${includes}" -c ${work}/common/service.cpp -o ${service}
      -MD -MF ${work}/common/service.d -MT ${service}
    DEPENDS ${work}/common/service.cpp
    DEPFILE ${work}/common/service.d
    COMMENT "Building the page's service"
    COMMAND_EXPAND_LISTS VERBATIM)

  set(made)
  set(all_files)
  while(page_MODULES)
    list(POP_FRONT page_MODULES name header game)
    # The page fetches a module's files only when its game is chosen.
    set(defines)
    foreach(kind WEIGHTS BOOK TABLE)
      list(FIND page_${kind} ${name} place)
      if(place LESS 0)
        continue()
      endif()
      list(REMOVE_AT page_${kind} ${place})
      list(GET page_${kind} ${place} file)
      list(REMOVE_AT page_${kind} ${place})
      get_filename_component(file "${file}" ABSOLUTE)
      string(TOLOWER ${kind} ending)
      add_custom_command(OUTPUT ${folder}/games/${name}.${ending}
        COMMAND ${CMAKE_COMMAND} "-DFROM=${file}" -DTO=${folder}/games/${name}.${ending}
          -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page_file.cmake
        DEPENDS "${file}"
        VERBATIM)
      list(APPEND made ${folder}/games/${name}.${ending})
      list(APPEND defines -DDAMIER_PAGE_${kind})
      list(APPEND all_files "\"${name}.${ending}\"")
    endforeach()
    get_filename_component(header ${header} ABSOLUTE)
    file(CONFIGURE OUTPUT ${work}/${name}.cpp @ONLY CONTENT
      "#include <damier/web/module.hpp>\n#include \"@header@\"\nDAMIER_WEB_MODULE(\"@name@\", @game@)\n")
    add_custom_command(OUTPUT ${work}/${name}.o
      COMMAND ${compile} -O2 ${defines} "${includes}" -c ${work}/${name}.cpp -o ${work}/${name}.o
        -MD -MF ${work}/${name}.d -MT ${work}/${name}.o
      DEPENDS ${work}/${name}.cpp
      DEPFILE ${work}/${name}.d
      COMMENT "Building ${name} for the web"
      COMMAND_EXPAND_LISTS VERBATIM)
    # Some Emscriptens come with a Binaryen that is too old for a link above -O1. Of an inline function
    # the first copy is taken, so the game's fast ones come first.
    add_custom_command(OUTPUT ${folder}/games/${name}.js ${folder}/games/${name}.wasm
      COMMAND ${run} ${DAMIER_EMXX} -O1 -fwasm-exceptions ${work}/${name}.o ${service}
        -o ${folder}/games/${name}.js -Wl,--compress-relocations,--strip-debug
        -sEXPORT_ES6 -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sASSERTIONS=0
        -sEXPORTED_FUNCTIONS=_damier_answer,_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8
      DEPENDS ${work}/${name}.o ${service}
      COMMENT "Linking ${name} for the web"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND made ${folder}/games/${name}.js)
  endwhile()
  if(page_WEIGHTS OR page_BOOK OR page_TABLE)
    message(FATAL_ERROR "damier_add_page has no module for: ${page_WEIGHTS} ${page_BOOK} ${page_TABLE}")
  endif()
  list(JOIN all_files ", " all_files)
  file(WRITE ${folder}/games/files.json "[${all_files}]\n")

  find_program(DAMIER_TSC tsc)
  set(tsc ${DAMIER_TSC})
  if(NOT DAMIER_TSC)
    find_program(DAMIER_NPX npx HINTS ${tools} REQUIRED)
    set(tsc ${DAMIER_NPX} --yes --package typescript@5.9.3 tsc)
  endif()
  file(GLOB scripts ${sources}/src/*.ts)
  add_custom_command(OUTPUT ${folder}/scripts/main.js
    COMMAND ${run} ${tsc} --project ${sources}/tsconfig.json --outDir ${folder}/scripts
    DEPENDS ${scripts}
    COMMENT "Building the page's scripts"
    VERBATIM)
  foreach(file index.html style.css board.css icon.svg)
    configure_file(${sources}/${file} ${folder}/${file} COPYONLY)
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${made} ${folder}/scripts/main.js)
endfunction()
