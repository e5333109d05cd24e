// The command `table`, apart so that its loops are optimised more than the other commands.
#include <damier/cli/commands/table.hpp>
