/* How `bandwidth` lays out its regions on kernels with other sizes of huge page. */
#include "support/program.h"

#include <sys/mman.h>
#include <unistd.h>

static int advice;

static int note_advice(G_GNUC_UNUSED void *start, G_GNUC_UNUSED size_t bytes, int given)
{
    advice = given;
    return 0;
}

#define HUGE_PAGE_FILE "hpage_pmd_size"
#define madvise note_advice
#include "../../workloads/bandwidth.c" /* NOLINT(bugprone-suspicious-include) */

/* Two regions of `size` bytes begin on pages of `page_bytes`, and lie within the memory. */
static void assert_layout(double size, size_t page_bytes, int expected_advice)
{
    const struct scalefit_value values[] = {[KERNEL] = {.text = "read"}, [SIZE] = {.number = size}};
    struct scalefit_worker worker = {0};
    struct scalefit_worker *workers[] = {&worker, &worker};
    struct scalefit_team team = {.cpu_count = 2, .params = values, .workers = workers};
    assert_null(configure(&team));
    assert_true(team.shared_size < 2 * (size_t)size + 3 * page_bytes + (1 << 20));
    struct region regions[2];
    team.shared = regions; /* set-up touches only their headers */
    assert_null(setup(&team));
    assert_int_equal(advice, expected_advice);
    assert_int_equal((uintptr_t)regions[0].words % page_bytes, 0);
    assert_int_equal((uintptr_t)regions[1].words % page_bytes, 0);
    assert_true((uintptr_t)regions[1].words + (size_t)size <=
                (uintptr_t)regions + team.shared_size);
}

TEST(no_two_regions_share_a_page)
{
    write_file(HUGE_PAGE_FILE, "2097152\n");
    assert_layout(96 << 10, 2 << 20, MADV_HUGEPAGE);
    write_file(HUGE_PAGE_FILE, "536870912\n");
    assert_layout(0x1p31 + 0x1p20, 512 << 20, MADV_HUGEPAGE);
    assert_layout(64 << 20, (size_t)sysconf(_SC_PAGESIZE), MADV_NOHUGEPAGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_regions_share_a_page),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
