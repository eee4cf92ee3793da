# Turns the glibconfig.h of a 64-bit Linux into that of 64-bit Windows, where long has 32 bits.
# GLib's other headers are the same on every system.
s/signed long g/signed long long g/
s/"l\([iu]\?\)"/"ll\1"/
s/\(val##U\?L\)/\1L/
s/\(G_M..S*SIZE\s*G_M..U\?\)LONG/\1INT64/
s/(\(gu\?\)long) (\([piu]\))/(\1int64) (\2)/
/GU\?LONG_TO_/s/64/32/
/GLIB_SIZEOF_LONG/s/8/4/
/G_POLLFD_FORMAT/s/%d/%#llx/
/GPid;/s/int /void */
/G_PID_FORMAT/s/"i"/"p"/
/GLIB_SYSDEF_AF_INET6/s/10/23/
/G_MODULE_SUFFIX/s/so/dll/
/G_DIR_SEPARATOR/s|/|\\\\|
/G_SEARCHPATH_SEPARATOR/s/:/;/
s/G_THREADS_IMPL_POSIX/G_THREADS_IMPL_WIN32/
s/G_OS_UNIX/G_OS_WIN32\n#define G_PLATFORM_WIN32/
/define \(GLIB_HAVE_ALLOCA_H\|GLIB_USING_SYSTEM_PRINTF\|G_VA_COPY_AS_ARRAY\)/d
/define \(G_HAVE_GNUC_VISIBILITY\|G_HAVE_FREE_SIZED\)/d
