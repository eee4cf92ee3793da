#include "page/step/keys.h"

#include "base/error.h"

enum {
    ALT = 1,
    CONTROL = 2,
    META = 4,
    SHIFT = 8
};
enum {
    INSERT_CODE = 45,
    F1_CODE = 112,
    FUNCTION_KEYS = 12
};

typedef struct {
    const char *name;
    const char *alias;
    int code;
    const char *text;
} Key;

static const Key modifiers[] = {
    {"Alt", "Option", ALT},
    {"Control", "Ctrl", CONTROL},
    {"Meta", "Cmd", META},
    {"Shift", "", SHIFT},
    {0},
};

static const Key named_keys[] = {
    {"Backspace", "", 8},
    {"Tab", "", 9},
    {"Enter", "Return", 13, "\r"},
    {"Escape", "Esc", 27},
    {"PageUp", "", 33},
    {"PageDown", "", 34},
    {"End", "", 35},
    {"Home", "", 36},
    {"ArrowLeft", "Left", 37},
    {"ArrowUp", "Up", 38},
    {"ArrowRight", "Right", 39},
    {"ArrowDown", "Down", 40},
    {"Insert", "", INSERT_CODE},
    {"Delete", "Del", 46},
    {0},
};

/* The keys of a US keyboard that are no letters. */
static const struct {
    const char *characters; /* without and with Shift */
    const char *place;
    int code;
} symbol_keys[] = {
    {"0)", "Digit0", 48},      {"1!", "Digit1", 49},        {"2@", "Digit2", 50},
    {"3#", "Digit3", 51},      {"4$", "Digit4", 52},        {"5%", "Digit5", 53},
    {"6^", "Digit6", 54},      {"7&", "Digit7", 55},        {"8*", "Digit8", 56},
    {"9(", "Digit9", 57},      {";:", "Semicolon", 186},    {"=+", "Equal", 187},
    {",<", "Comma", 188},      {"-_", "Minus", 189},        {".>", "Period", 190},
    {"/?", "Slash", 191},      {"`~", "Backquote", 192},    {"[{", "BracketLeft", 219},
    {"\\|", "Backslash", 220}, {"]}", "BracketRight", 221}, {"'\"", "Quote", 222},
    {"  ", "Space", 32},
};

static const Key *find_key(const Key *keys, const char *name)
{
    for (; keys->name && *name; keys++)
        if (g_ascii_strcasecmp(keys->name, name) == 0 || g_ascii_strcasecmp(keys->alias, name) == 0)
            return keys;
    return NULL;
}

static MsJson *new_key(const char *key, const char *place, int code, const char *text, int held)
{
    return ms_json_build("{'key':%s,'code':%s,'windowsVirtualKeyCode':%d,'text':%s,'modifiers':%d}",
                         key, place, code, text && !(held & ~SHIFT) ? text : "", held);
}

static MsJson *character_key(gunichar character, int held)
{
    char text[8] = {0};
    g_unichar_to_utf8(held & SHIFT ? g_unichar_toupper(character) : character, text);
    for (gsize i = 0; i < G_N_ELEMENTS(symbol_keys); i++) {
        if (!strchr(symbol_keys[i].characters, *text))
            continue;
        if (held & SHIFT)
            *text = symbol_keys[i].characters[1];
        return new_key(text, symbol_keys[i].place, symbol_keys[i].code, text, held);
    }
    char letter = g_ascii_toupper(*text);
    char place[] = {'K', 'e', 'y', letter, '\0'};
    return g_ascii_isalpha(letter) ? new_key(text, place, letter, text, held)
                                   : new_key(text, "", 0, text, held);
}

MsJson *ms_key_for_character(gunichar character)
{
    return character_key(character, 0);
}

static MsJson *key_named(const char *name, int held)
{
    const Key *key = find_key(named_keys, name);
    guint64 number = 0;
    if (key)
        return new_key(key->name, key->name, key->code, key->text, held);
    if (g_ascii_strcasecmp(name, "Space") == 0)
        return character_key(' ', held);
    if (g_utf8_strlen(name, -1) == 1)
        return character_key(g_utf8_get_char(name), held);
    if (g_ascii_toupper(*name) != 'F' ||
        !g_ascii_string_to_unsigned(name + 1, 10, 1, FUNCTION_KEYS, &number, NULL))
        return NULL;
    g_autofree char *function = g_strdup_printf("F%d", (int)number);
    return new_key(function, function, F1_CODE + (int)number - 1, NULL, held);
}

MsJson *ms_key_parse(const char *text, GError **error)
{
    int held = 0;
    const char *rest = text;
    for (const char *plus; (plus = strchr(rest, '+')); rest = plus + 1) {
        g_autofree char *name = g_strndup(rest, (gsize)(plus - rest));
        const Key *modifier = find_key(modifiers, name);
        if (!modifier)
            break;
        held |= modifier->code;
    }
    MsJson *key = key_named(rest, held);
    if (!key) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "there is no key \"%s\"", text);
        ms_error_set_hint(error, "Name one such as Enter, Tab, Escape, ArrowDown, F2 or Control+a");
    }
    return key;
}

gboolean ms_key_pastes(const MsJson *key)
{
    int held = (int)ms_json_get_number(key, "modifiers", 0);
    int code = (int)ms_json_get_number(key, "windowsVirtualKeyCode", 0);
    return (code == 'V' && held & (CONTROL | META)) || (code == INSERT_CODE && held & SHIFT);
}
