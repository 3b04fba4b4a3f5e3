#include "core/host.h"

HostPolicy host_policy;
