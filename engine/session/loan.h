/* One site's cookies, lent by a profile's browser to another browser for one command. */
#pragma once

#include "cdp/client.h"

typedef struct MsLoan MsLoan;

/* Copies the cookies of `host`'s site from `lender` to `borrower`, which must outlive the loan. */
MsLoan *ms_loan_new(MsCdp *lender, MsCdp *borrower, const char *host, MsDeadline deadline,
                    GError **error);

/* Does to the lender's cookies what the site has done to the borrower's, and frees the loan. */
gboolean ms_loan_end(MsLoan *loan, GError **error);
