"""moto on 127.0.0.1:PORT, with what the AWS provider needs and moto lacks. Prints each call that writes or fails.

POST /sdk with [service, operation, parameters] answers in JSON what boto3 gets from moto's own API.
"""
import io
import json
import logging
import os
import re
import sys
import threading

os.environ["MOTO_EC2_LOAD_DEFAULT_AMIS"] = "false"

import boto3
from moto.core import DEFAULT_ACCOUNT_ID
from moto.ec2.exceptions import EC2ClientError
from moto.ec2.models import ec2_backends
from moto.ec2.models.amis import Ami
from moto.ec2.models.availability_zones_and_regions import RegionsAndZonesBackend, Zone
from moto.ec2.models.nat_gateways import NatGatewayBackend
from moto.ec2.responses.security_groups import SecurityGroups
from moto.elbv2.exceptions import TargetGroupNotFoundError
from moto.elbv2.models import ELBv2Backend
from moto.iam.access_control import PermissionResult
from moto.iam.models import iam_backends
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.s3.models import FakeBucket
from werkzeug import Request, Response
from werkzeug.serving import make_server

PORT, REGION = int(sys.argv[1]), "us-east-1"

# moto has no edge zones, and no parent zones.
for name, kind, parent in [
    ("us-east-1-nyc-2a", "local-zone", "us-east-1b"),
    ("us-east-1-bos-1a", "local-zone", "us-east-1a"),
    ("us-east-1-wl1-nyc-wlz-1", "wavelength-zone", "us-east-1c"),
]:
    zone = Zone(name, REGION, name.replace(REGION, "use1"), kind)
    zone.parent_zone_name = parent
    RegionsAndZonesBackend.zones[REGION].append(zone)

# Only now, since it starts the region. In a zone that is added later, moto makes the first subnet a public default one.
import moto_eks

# What an account needs first: the images, and clusterawsadm's instance profiles.
ec2 = ec2_backends[DEFAULT_ACCOUNT_ID][REGION]
for image in ["ami-0123456789abcdef0", "ami-0b"]:
    ec2.amis[image] = Ami(ec2, image, name="node", architecture="x86_64")
# The provider looks for a bastion's image among Canonical's.
ec2.amis["ami-0c"] = Ami(
    ec2, "ami-0c", name="ubuntu", description="Canonical, Ubuntu, 24.04, amd64 noble image",
    owner_id="099720109477", public=True, architecture="x86_64", virtualization_type="hvm",
)
for role in ["control-plane", "nodes"]:
    iam_backends[DEFAULT_ACCOUNT_ID]["global"].create_instance_profile(f"{role}.cluster-api-provider-aws.sigs.k8s.io", "/", [])


# moto puts a NAT gateway anywhere. AWS has none in Wavelength Zones, nor in most Local Zones.
def create_nat_gateway(self, subnet_id, *args, original=NatGatewayBackend.create_nat_gateway, **kwargs):
    if self.get_subnet(subnet_id)._availability_zone.zone_type != "availability-zone":
        raise EC2ClientError("NotAvailableInZone", "Nat Gateway is not available in this availability zone")
    return original(self, subnet_id, *args, **kwargs)


# For a load balancer with no target group yet, moto answers TargetGroupNotFound, and AWS an empty list.
def describe_target_groups(self, balancer, *args, original=ELBv2Backend.describe_target_groups):
    try:
        return original(self, balancer, *args)
    except TargetGroupNotFoundError:
        if balancer:
            return []
        raise


# moto keeps the first rules of a request that it refuses, so that a retry hides a duplicate.
def authorize_ingress(self, original=SecurityGroups.authorize_security_group_ingress):
    rules = self.ec2_backend.get_security_group_from_id(self._get_param("GroupId")).ingress_rules
    before = list(rules)
    try:
        return original(self)
    except EC2ClientError:
        rules[:] = before
        raise


# The provider's bucket policy denies plain HTTP, which is all that moto speaks here.
FakeBucket.get_permission = lambda *_: PermissionResult.NEUTRAL
SecurityGroups.authorize_security_group_ingress = authorize_ingress
NatGatewayBackend.create_nat_gateway = create_nat_gateway
ELBv2Backend.describe_target_groups = describe_target_groups

moto, lock, clients = DomainDispatcherApplication(create_backend_app), threading.Lock(), {}


@Request.application
def application(request):
    body = request.get_data()
    if request.path == "/sdk":
        service, operation, parameters = json.loads(body)
        with lock:
            if service not in clients:
                clients[service] = boto3.client(service, REGION, endpoint_url=f"http://127.0.0.1:{PORT}")
        return Response(json.dumps(getattr(clients[service], operation)(**parameters), default=str))
    request.environ["wsgi.input"] = io.BytesIO(body)
    with lock:  # moto's state is not safe under threads.
        response = moto_eks.answer(request) or Response.from_app(moto, request.environ, buffered=True)
    action = request.form.get("Action") or request.headers.get("X-Amz-Target", request.path)
    if response.status_code >= 300 or not action.startswith("Describe"):
        error = re.search(rb"<Code>(.*?)<", response.data) if response.status_code >= 300 else None
        with lock:  # Or the lines of two requests mix.
            print(action, response.status_code, error[1].decode() if error else "", flush=True)
    return response


logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = make_server("127.0.0.1", PORT, application, threaded=True)
print("ready", flush=True)
server.serve_forever()
