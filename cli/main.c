#include "cli/command.h"

int main(int argc, char **argv)
{
    return (int)sf_main(argc, argv);
}
