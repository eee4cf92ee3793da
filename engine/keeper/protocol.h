/* What a keeper and its clients agree on. They speak CDP, framed as on Chromium's pipe, with these
 * methods of the keeper's own:
 *
 *   Keeper.status          -> {protocol, pid, keeper_pid, headed, shared, clients, tabs}
 *   Keeper.lease {origin}  -> {targetId, sessionId, url}: a tab, until the client disconnects
 *   Keeper.stop {ifUnused} -> {stopping}
 *
 * A step session's tabs outlast its clients, which take turns. After Keeper.hold, the other calls
 * are about that session and its current tab:
 *
 *   Keeper.hold {name, create, newTab, tab, insecure, expire}
 *                          -> {tab, targetId, sessionId, nextRef, passwords, insecure, shared};
 *                             no tab if there is none
 *   Keeper.resume          the tab's state as events, and from then on its own
 *   Keeper.recall          the Network events of its document, each in a Keeper.recalled {event}
 *   Keeper.frames          -> {FRAME: SESSION} for each frame that has a process of its own
 *   Keeper.download {folder}   downloads go there, and are reported, until the client disconnects
 *   Keeper.remember {nextRef, password}, Keeper.tabs -> {tabs}, Keeper.closeTab, Keeper.close
 *
 * Its events are Keeper.dialog {type, message, open, url, defaultPrompt}, which replaces the
 * browser's, and Keeper.tabOpened {tab}.
 *
 * Every release answers Keeper.status and Keeper.stop, so any client can replace a keeper whose
 * protocol is not its own. */
#pragma once

#define MS_KEEPER_PROTOCOL 2

/* The longest that a keeper can take to stop. */
#define MS_KEEPER_STOP_SECONDS 45

/* The parameters of Network.enable in a tab of ours. No body is kept. */
#define MS_NETWORK_OPTIONS "{'maxTotalBufferSize':0,'maxResourceBufferSize':0,'maxPostDataSize':1}"

/* The name of the isolated world in which our helper scripts run, out of the page's reach. */
#define MS_PAGE_WORLD "monosurf"

/* Files in the profile's folder. */
#define MS_KEEPER_SOCKET "keeper.sock"
#define MS_KEEPER_START_LOCK "start.lock"

/* A parked tab shows an empty document at its origin plus this path. No request is made for it.
 * It keeps the site's process warm, and can fetch with the site's cookies. */
#define MS_PARKED_PATH "/.monosurf-parked"

/* The parameters of Fetch.fulfillRequest for that document, given the request's id. The body is
 * <title>MonoSurf</title><link rel=icon href=data:,>, so that not even an icon is asked for. */
#define MS_PARKED_RESPONSE                                                                         \
    "{'requestId':%s,'responseCode':200,'responseHeaders':["                                       \
    "{'name':'Content-Type','value':'text/html;charset=utf-8'},"                                   \
    "{'name':'Referrer-Policy','value':'strict-origin'}],"                                         \
    "'body':'PHRpdGxlPk1vbm9TdXJmPC90aXRsZT48bGluayByZWw9aWNvbiBocmVmPWRhdGE6LD4='}"
