#include "proxy/settings.h"
