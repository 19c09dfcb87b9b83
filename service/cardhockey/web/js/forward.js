/** A shared link's page is for chats, which run no script. A person goes on to the replay. */

import { byId } from "./ui/dom.js";

location.replace(/** @type {HTMLAnchorElement} */ (byId("onward")).href);
