# Copies FROM to TO, for damier_add_page. A browser holds the whole file in memory, so it has a limit.
file(SIZE "${FROM}" bytes)
if(bytes GREATER 67108864)
  message(FATAL_ERROR "${FROM} is past the page's limit of 64 MB")
endif()
configure_file("${FROM}" "${TO}" COPYONLY)
file(TOUCH "${TO}")
