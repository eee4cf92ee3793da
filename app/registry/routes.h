/* What the server answers. All of it runs on one thread. */
#pragma once

#include "cache.h"
#include "folder.h"

typedef struct {
    MsFolder *folder;
    MsCache *cache;
    const MsHost *host; /* takes the log */
} MsRoutes;

typedef struct {
    struct MHD_Connection *connection;
    const char *method;
    const char *path;
} MsRequest;

/* Whether the request is one that has a body to receive. */
gboolean ms_routes_is_upload(const MsRequest *request);

/* Judges an upload by its headers, and queues the refusal if it is not worth receiving. */
enum MHD_Result ms_routes_admit(MsRoutes *routes, const MsRequest *request);

/* These queue the answer to a whole request. */
enum MHD_Result ms_routes_upload(MsRoutes *routes, const MsRequest *request, const GString *body);
enum MHD_Result ms_routes_read(MsRoutes *routes, const MsRequest *request);
