#pragma once

#include "fitting/page_task.h"

namespace indt {

/// The networks after `steps` gradient steps towards a page. A network whose steps overflow stays at its start.
NetworkSet adapt(const MetaModel& meta, const PageTask& task, int steps, PassBuffers& buffers);

/// As many epochs of the separate networks' own fitter: what can be had without a meta-model.
NetworkSet adaptFromScratch(NetworkSet networks, const PageTask& task, int steps, PassBuffers& buffers);

} // namespace indt
