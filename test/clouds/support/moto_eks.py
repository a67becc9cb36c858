"""What the AWS provider needs of EKS and Auto Scaling, and moto lacks. It stores and returns, and judges nothing."""
import json
import os
import re
from urllib.parse import unquote

from moto.autoscaling.models import autoscaling_backends
from moto.autoscaling.responses import AutoScalingResponse
from moto.core import DEFAULT_ACCOUNT_ID
from moto.core.responses import ActionResult
from moto.ec2.models import ec2_backends
from moto.ec2.models.launch_templates import LaunchTemplateVersion
from moto.ec2.responses.launch_templates import LaunchTemplates
from moto.eks.models import EKSBackend, eks_backends
from moto.iam.models import iam_backends
from werkzeug import Response

REGION, IMAGE = "us-east-1", "ami-0123456789abcdef0"
ec2, eks, scaling = (each[DEFAULT_ACCOUNT_ID][REGION] for each in (ec2_backends, eks_backends, autoscaling_backends))

for role in ["nodes", "eks-controlplane", "eks-nodegroup"]:
    name = f"{role}.cluster-api-provider-aws.sigs.k8s.io"
    iam_backends[DEFAULT_ACCOUNT_ID]["global"].create_role(name, "{}", "/", None, "", [], None)


# EKS gives a cluster a security group, and here its API is a stand-in.
def create_cluster(self, original=EKSBackend.create_cluster, **settings):
    cluster = original(self, **settings)
    vpc = ec2.get_subnet(cluster.resources_vpc_config["subnetIds"][0]).vpc_id
    group = ec2.create_security_group(f"eks-cluster-sg-{cluster.name}", "EKS's own", vpc_id=vpc)
    group.add_tag("aws:eks:cluster-name", cluster.name)
    cluster.resources_vpc_config["clusterSecurityGroupId"] = group.id
    cluster.endpoint, cluster.certificate_authority = os.environ["EKS_ENDPOINT"], {"data": os.environ["EKS_AUTHORITY"]}
    cluster.access_config = {"authenticationMode": "API_AND_CONFIG_MAP"}
    cluster.lists = {"addons": {}, "access-entries": {}}
    return cluster


# A node group starts at its cluster's version and its launch template's default one. It has an Auto Scaling group
# behind it, which here stays empty.
def create_nodegroup(self, original=EKSBackend.create_nodegroup, **settings):
    nodegroup = original(self, **{**settings, "version": self.clusters[settings["cluster_name"]].version})
    if nodegroup.launch_template:
        nodegroup.launch_template.setdefault("version", "1")
    name = nodegroup.resources["autoScalingGroups"][0]["name"]
    scaling.create_launch_configuration(name, IMAGE, None, "", "", [], None, "t3.medium", False, None, None, False, False, [])
    scaling.create_auto_scaling_group(name, [], 0, 1, 0, name, None, nodegroup.subnets[0], 0, 0, None, [], [], None, [], [])
    return nodegroup


def start_instance_refresh(self):
    print("replaces", self._get_param("AutoScalingGroupName"), flush=True)
    return ActionResult({"InstanceRefreshId": "done"})


# The provider lists versions up to "$Latest" only to delete an old one, and moto can do neither.
def describe_launch_template_versions(self, original=LaunchTemplates.describe_launch_template_versions):
    return ActionResult({"LaunchTemplateVersions": []}) if self._get_param("MaxVersion") == "$Latest" else original(self)


# moto fails to launch an instance with the user data of any version but the first. No such instance would run it.
LaunchTemplateVersion.user_data = None
LaunchTemplates.describe_launch_template_versions = describe_launch_template_versions
EKSBackend.create_cluster, EKSBackend.create_nodegroup = create_cluster, create_nodegroup
AutoScalingResponse.start_instance_refresh = start_instance_refresh
AutoScalingResponse.describe_instance_refreshes = lambda self: ActionResult({"InstanceRefreshes": []})


def update_version(cluster, name, body):
    nodegroup = cluster.nodegroups[name]
    nodegroup.version = body.get("version", nodegroup.version)
    nodegroup.release_version = body.get("releaseVersion", nodegroup.release_version)
    nodegroup.launch_template = body.get("launchTemplate", nodegroup.launch_template)
    print("replaces", name, flush=True)
    return {"update": {}}


def in_list(cluster, kind, name, rest, body):
    """Creates, lists or describes an add-on or an access entry."""
    entries = cluster.lists[kind]
    key, one, many = {"addons": ("addonName", "addon", "addons"), "access-entries": ("principalArn", "accessEntry", "accessEntries")}[kind]
    if rest == "access-policies":
        policies = entries[name].setdefault("policies", {})
        if body:
            policies[body["policyArn"]] = body
        return {"associatedAccessPolicies": list(policies.values())}
    if body and not name:
        name = body[key]
        entries[name] = {**body, "status": "ACTIVE", "addonArn": name, "createdAt": 0, "modifiedAt": 0}
    return {one: entries[name]} if name else {many: list(entries)}


def answer(request):
    """The response to a call that moto has no route for, or else None."""
    body = request.get_json(force=True, silent=True)
    if request.headers.get("X-Amz-Target") == "AmazonSSM.GetParameter":
        result = {"Parameter": {"Value": IMAGE}} if "/amazon-linux-2023/" in body["Name"] else {}
    elif found := re.fullmatch(r"/clusters/([^/]+)/node-groups/([^/]+)/update-version", request.path):
        result = update_version(eks.clusters[found[1]], found[2], body)
    elif found := re.fullmatch(r"/clusters/([^/]+)/(addons|access-entries)(?:/(.+?))?(?:/(access-policies))?", request.path):
        result = in_list(eks.clusters[found[1]], found[2], unquote(found[3] or ""), found[4], body)
    elif found := re.fullmatch(r"/tags/.*:nodegroup/([^/]+)/([^/]+)/.*", request.path):
        eks.clusters[found[1]].nodegroups[found[2]].tags.update(body["tags"])
        result = {}
    else:
        return None
    return Response(json.dumps(result), content_type="application/json")
