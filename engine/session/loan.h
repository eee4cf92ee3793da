/* One site's cookies, lent for one command to another browser, or to a context of the same one. */
#pragma once

#include "cdp/client.h"

typedef struct MsLoan MsLoan;

/* Copies the cookies of `host`'s site from `lender` to `borrower`, into `context` unless that is
 * NULL. All three must outlive the loan. */
MsLoan *ms_loan_new(MsCdp *lender, MsCdp *borrower, const char *context, const char *host,
                    MsDeadline deadline, GError **error);

/* Does to the lender's cookies what the site has done to the borrower's, and frees the loan. */
gboolean ms_loan_end(MsLoan *loan, GError **error);
