#include "session/loan.h"

#include "base/url.h"
#include "session/jar.h"

#define RETURN_SECONDS 10

struct MsLoan {
    MsCdp *lender;
    MsCdp *borrower;
    const char *context;
    MsScope *scope;
    GPtrArray *lent;
};

static void loan_free(MsLoan *loan)
{
    g_clear_pointer(&loan->lent, g_ptr_array_unref);
    g_clear_pointer(&loan->scope, ms_scope_free);
    g_free(loan);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLoan, loan_free)

MsLoan *ms_loan_new(MsCdp *lender, MsCdp *borrower, const char *context, const char *host,
                    MsDeadline deadline, GError **error)
{
    g_autoptr(MsLoan) loan = g_new0(MsLoan, 1);
    *loan = (MsLoan){lender, borrower, context,
                     ms_scope_new(ms_host_to_domain(host), NULL, NULL, error)};
    MsJar from = {lender, loan->scope, deadline};
    MsJar to = {borrower, loan->scope, deadline, context};
    loan->lent = loan->scope ? ms_jar_read(&from, error) : NULL;
    return loan->lent && ms_jar_write(&to, loan->lent, MS_JAR_ADD, error) ? g_steal_pointer(&loan)
                                                                          : NULL;
}

gboolean ms_loan_end(MsLoan *loan, GError **error)
{
    g_autoptr(MsLoan) owned = loan;
    /* A site may have replaced its token, so the old one is no good even after Ctrl-C. */
    ms_cdp_ignore_cancel(owned->lender);
    ms_cdp_ignore_cancel(owned->borrower);
    MsJar from = {owned->borrower, owned->scope, ms_deadline_in(RETURN_SECONDS), owned->context};
    MsJar to = {owned->lender, owned->scope, from.deadline};
    g_autoptr(GPtrArray) now = ms_jar_read(&from, error);
    return now && ms_jar_follow(&to, owned->lent, now, error);
}
