/* Most changes to the bytes of JSON only break its syntax, so this mostly changes its values. */
#include "data/json.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN: the names are libFuzzer's. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
/* NOLINTEND */

/* clang-format off */
static const char *const AWKWARD[] = {
    "null", "true", "false", "[]", "{}", "\"\"", "\"\\u001b[2J<b>|\\n\"", "0", "1", "2", "3", "-1",
    "0.5", "64", "8193", "1e-9", "1e9", "2147483647", "4294967296", "1e19", "1e-30", "1e30",
    "1e-300", "1e300", "5e-324", "1.7e308",
};
/* clang-format on */

typedef struct {
    json_t *parent;
    const char *key; /* NULL in an array */
    size_t index;
    json_t *value;
} Slot;

static GArray *list_slots(json_t *document)
{
    GArray *slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    g_array_append_vals(slots, &(Slot){.value = document}, 1);
    for (guint i = 0; i < slots->len; i++) {
        Slot slot = {.parent = g_array_index(slots, Slot, i).value};
        json_object_foreach (slot.parent, slot.key, slot.value)
            g_array_append_val(slots, slot);
        json_array_foreach (slot.parent, slot.index, slot.value)
            g_array_append_val(slots, slot);
    }
    return g_array_remove_index_fast(slots, 0);
}

static json_t *changed_string(const json_t *value)
{
    char text[256] = "";
    g_strlcpy(text, json_string_value(value), sizeof text);
    text[LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text - 1)] = '\0';
    return sf_json_string(text);
}

/* NULL removes the value. */
static json_t *replacement(const json_t *value, const json_t *other, GRand *dice)
{
    int roll = g_rand_int_range(dice, 0, 8);
    if (roll == 0)
        return NULL;
    if (roll == 1)
        return json_deep_copy(other);
    if (roll < 5 && json_is_number(value))
        return sf_json_number(json_number_value(value) * g_rand_int_range(dice, 1, 9) /
                              g_rand_int_range(dice, 1, 3));
    if (roll < 6 && json_is_string(value))
        return changed_string(value);
    return json_loads(AWKWARD[g_rand_int_range(dice, 0, G_N_ELEMENTS(AWKWARD))], JSON_DECODE_ANY,
                      NULL);
}

static void change(json_t *document, GRand *dice)
{
    g_autoptr(GArray) slots = list_slots(document);
    if (!slots->len)
        return;
    Slot slot = g_array_index(slots, Slot, g_rand_int(dice) % slots->len);
    Slot other = g_array_index(slots, Slot, g_rand_int(dice) % slots->len);
    if (!slot.key && g_rand_int_range(dice, 0, 4) == 0) {
        json_array_append_new(slot.parent, json_deep_copy(slot.value));
        return;
    }
    json_t *value = replacement(slot.value, other.value, dice);
    if (slot.key && value)
        json_object_set_new(slot.parent, slot.key, value);
    else if (slot.key)
        json_object_del(slot.parent, slot.key);
    else if (value)
        json_array_set_new(slot.parent, slot.index, value);
    else
        json_array_remove(slot.parent, slot.index);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) /* NOLINT */
{
    g_autoptr(json_t) document = seed % 4 ? json_loadb((char *)data, size, 0, NULL) : NULL;
    if (!document)
        return LLVMFuzzerMutate(data, size, most);
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    for (int changes = g_rand_int_range(dice, 1, 4); changes > 0; changes--)
        change(document, dice);
    return MIN(json_dumpb(document, (char *)data, most, JSON_COMPACT), most);
}
