#include "base/notice.h"

#include <fcntl.h>
#include <unistd.h>

int sf_noticeboard_open(const char *folder)
{
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

void sf_noticeboard_close(int board)
{
    if (board >= 0)
        close(board);
}

void sf_notice_post(int board, off_t first, off_t count)
{
    struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
    (void)fcntl(board, F_SETLK, &lock);
}

bool sf_notice_is_posted(int board, off_t first, off_t count)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
    return fcntl(board, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
