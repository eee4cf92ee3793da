#include "os/windows/registry.h"

#define LARGEST_VALUE 65536

static gboolean succeeded(LSTATUS status, const char *reason, const char *verb, const char *key,
                          GError **error)
{
    return status == ERROR_SUCCESS ||
           ms_fail_win32(error, status, reason, "cannot %s the registry's %s", verb, key);
}

static GBytes *read_value(HKEY root, const char *key, const char *name, DWORD types, GError **error)
{
    g_autofree WCHAR *wide_key = ms_to_wide(key);
    g_autofree WCHAR *wide_name = ms_to_wide(name);
    DWORD size = LARGEST_VALUE;
    g_autofree void *data = g_malloc(size);
    LSTATUS status = RegGetValueW(root, wide_key, wide_name, types, NULL, data, &size);
    const char *reason = status == ERROR_FILE_NOT_FOUND ? "not_found" : "unreadable";
    return succeeded(status, reason, "read", key, error) ? g_bytes_new(data, size) : NULL;
}

char *ms_registry_read_text(HKEY root, const char *key, const char *name)
{
    g_autoptr(GBytes) value = read_value(root, key, name, RRF_RT_REG_SZ, NULL);
    return value && g_bytes_get_size(value) ? ms_from_wide(g_bytes_get_data(value, NULL)) : NULL;
}

GBytes *ms_registry_read_bytes(const char *key, const char *name, GError **error)
{
    return read_value(HKEY_CURRENT_USER, key, name, RRF_RT_REG_BINARY, error);
}

static gboolean write_value(const char *key, const char *name, DWORD type, const void *data,
                            gsize size, GError **error)
{
    g_autofree WCHAR *wide_key = ms_to_wide(key);
    g_autofree WCHAR *wide_name = ms_to_wide(name);
    LSTATUS status = RegSetKeyValueW(HKEY_CURRENT_USER, wide_key, wide_name, type, data, size);
    return succeeded(status, "unwritable", "write", key, error);
}

gboolean ms_registry_write_text(const char *key, const char *name, const char *text, GError **error)
{
    g_autofree WCHAR *wide = ms_to_wide(text);
    return write_value(key, name, REG_SZ, wide, (wcslen(wide) + 1) * sizeof *wide, error);
}

gboolean ms_registry_write_bytes(const char *key, const char *name, const void *data, gsize size,
                                 GError **error)
{
    return write_value(key, name, REG_BINARY, data, size, error) &&
           succeeded(RegFlushKey(HKEY_CURRENT_USER), "unwritable", "write", key, error);
}

gboolean ms_registry_remove(const char *key, const char *name, GError **error)
{
    g_autofree WCHAR *wide_key = ms_to_wide(key);
    g_autofree WCHAR *wide_name = name ? ms_to_wide(name) : NULL;
    LSTATUS status = name ? RegDeleteKeyValueW(HKEY_CURRENT_USER, wide_key, wide_name)
                          : RegDeleteKeyW(HKEY_CURRENT_USER, wide_key);
    return status == ERROR_FILE_NOT_FOUND || succeeded(status, "unwritable", "change", key, error);
}
