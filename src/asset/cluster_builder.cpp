#include "asset/mesh.h"
